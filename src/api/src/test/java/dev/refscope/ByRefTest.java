package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ByRefTest {
  @Test
  void theScopeAndEveryBlockSeeOneValue() {
    ByRef<Integer> total = ByRef.of(0);
    Block<Runnable> add = Block.copy(() -> total.set(total.get() + 1));
    Block<Supplier<Integer>> read = Block.copy(total::get);
    add.get().run();
    assertThat(total.get()).isOne();
    total.close();
    add.get().run();
    assertThat(read.get().get()).isEqualTo(2);
  }

  @Test
  void retainsItsValueUntilItIsReplaced() {
    Manual first = new Manual();
    ByRef<Manual> cell = ByRef.of(first);
    first.release();
    cell.set(cell.get());
    assertThat(first.retainCount()).isOne();
    cell.set(null);
    assertThat(first.deallocs).isOne();
  }

  @Test
  void retainsItsValueUntilItsLastUserIsGone() {
    Manual value = new Manual();
    ByRef<Manual> cell = ByRef.of(value);
    Block<Runnable> block = Block.copy(cell::get);
    cell.close();
    cell.close();
    assertThat(value.retainCount()).isEqualTo(2);
    block.release();
    assertThatIllegalStateException().isThrownBy(cell::get);
    assertThatIllegalStateException().isThrownBy(() -> cell.set(value));
    assertThat(value.retainCount()).isOne();
  }

  @Test
  void keepsItsOwnCopyOfAPointer() {
    Sp<Manual> pointer = Sp.adopt(new Manual());
    Manual value = pointer.get();
    try (ByRef<Sp<Manual>> cell = ByRef.of(pointer)) {
      pointer.close();
      assertThat(cell.get().get().retainCount()).isOne();
    }
    assertThat(value.deallocs).isOne();
  }

  @Test
  void refusesADestroyedValue() {
    assertThatIllegalStateException().isThrownBy(() -> ByRef.of(Manual.destroyed()));
    ByRef<Object> cell = ByRef.of("kept");
    assertThatIllegalStateException().isThrownBy(() -> cell.set(Manual.destroyed()));
    assertThat(cell.get()).isEqualTo("kept");
  }
}
