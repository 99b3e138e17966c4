package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class BlockTest {
  @Test
  void theFirstCopyRetainsTheCapturesAndTheLastReleaseDropsThem() {
    Manual manual = new Manual();
    Sp<Probe> owner = Sp.of(new Probe());
    Probe probe = owner.get();
    long plain = System.nanoTime();
    Supplier<Object> lambda = () -> List.of(manual, plain, probe);
    Block<Supplier<Object>> block = Block.copy(lambda);
    assertThat(block.get()).isSameAs(lambda);
    assertThat(block.retainCount()).isOne();

    assertThat(Block.copy(block)).isSameAs(block);
    assertThat(block.retainCount()).isEqualTo(2);
    block.release();
    assertThat(List.of(manual.retainCount(), probe.strongCount())).containsExactly(2, 2);

    block.release();
    assertThatIllegalStateException().isThrownBy(block::release);
    assertThatIllegalStateException().isThrownBy(block::get);
    assertThat(List.of(manual.retainCount(), probe.strongCount())).containsExactly(1, 1);
  }

  private static final class Player extends Manual {
    Block<Runnable> onTick;

    void start() {
      onTick = Block.copy(() -> onTick.get());
    }
  }

  @Test
  void capturingThisIsACycleUntilTheFieldIsCleared() {
    Player player = new Player();
    player.start();
    player.release();
    assertThat(player.deallocs).isZero();
    player.onTick.release();
    assertThat(player.deallocs).isOne();
  }

  @Test
  void aMethodReferenceAnAnonymousClassAndAnotherBlockAreCaptures() {
    Manual object = new Manual();
    Block<IntSupplier> reference = Block.copy(object::retainCount);
    Block<IntSupplier> anonymous =
        Block.copy(
            new IntSupplier() {
              @Override
              public int getAsInt() {
                return reference.get().getAsInt();
              }
            });
    reference.release();
    assertThat(anonymous.get().getAsInt()).isEqualTo(2);
    anonymous.release();
    assertThat(object.retainCount()).isOne();
  }

  @Test
  void aCountedObjectThatStandsInForTheLambdaIsRetained() {
    Manual task = new Manual();
    Block<Manual> block = Block.copy(task);
    task.release();
    assertThat(task.deallocs).isZero();
    block.release();
    assertThat(task.deallocs).isOne();
  }

  @Test
  void aCapturedStrongPointerOutlivesItsScope() {
    Probe probe = new Probe();
    long plain = System.nanoTime();
    Block<Supplier<List<Object>>> block;
    try (Sp<Probe> pointer = Sp.of(probe)) {
      block = Block.copy(() -> List.of(plain, pointer.get()));
    }
    assertThat(block.get().get()).containsExactly(plain, probe);
    assertThat(probe.counts()).containsExactly(1, 1);
    block.release();
    assertThat(probe.log).containsExactly("first", "lastStrong", "destroy");
  }

  @Test
  void aCapturedWeakPointerOutlivesItsScopeAndStaysWeak() {
    Probe probe = new Probe();
    Sp<Probe> owner = Sp.of(probe);
    Block<Supplier<Sp<Probe>>> block;
    try (Wp<Probe> weak = Wp.of(probe)) {
      block = Block.copy(weak::promote);
    }
    assertThat(probe.counts()).containsExactly(1, 2);
    try (Sp<Probe> promoted = block.get().get()) {
      assertThat(promoted.get()).isSameAs(probe);
    }
    owner.close();
    assertThat(block.get().get().isEmpty()).isTrue();
    block.release();
    assertThat(probe.counts()).containsExactly(0, 0);
  }

  @Test
  void aLambdaWithoutCapturesIsGlobal() {
    Block<IntSupplier> block = Block.copy(() -> 7);
    Block.copy(block).retain();
    Wp.of(block).promote();
    assertThat(block.retainCount()).isOne();
    block.release();
    block.release();
    assertThat(block.isGlobal()).isTrue();
    assertThat(block.get().getAsInt()).isEqualTo(7);
  }

  @Test
  void aBlockIsAutoreleasedLikeAnyObject() {
    Manual object = new Manual();
    AutoreleasePool.run(
        () -> {
          Block<IntSupplier> block = Block.<IntSupplier>copy(object::retainCount).autorelease();
          assertThat(block.get().getAsInt()).isEqualTo(2);
        });
    assertThat(object.retainCount()).isOne();
  }

  @Test
  void capturingADestroyedObjectThrowsAndChangesNothing() {
    Manual alive = new Manual();
    Manual dead = Manual.destroyed();
    Supplier<Object> lambda = () -> List.of(alive, dead);
    assertThatIllegalStateException().isThrownBy(() -> Block.copy(lambda));
    assertThat(alive.retainCount()).isOne();
  }

  @Test
  void aCaptureWhoseReleaseThrowsDoesNotKeepTheOthers() {
    Manual first = new Manual();
    Manual stolen = new Manual();
    Manual last = new Manual();
    Block<Supplier<Object>> block = Block.copy(() -> List.of(first, stolen, last));
    stolen.release();
    stolen.release();
    assertThatIllegalStateException().isThrownBy(block::release);
    assertThat(List.of(first.retainCount(), last.retainCount())).containsExactly(1, 1);
  }

  @Test
  void aClosedModuleIsNamedWithTheFlagThatOpensIt() {
    Consumer<String> nothing = text -> {};
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Block.copy(nothing.andThen(nothing)))
        .withMessageContaining("--add-opens java.base/java.util.function=ALL-UNNAMED");
  }
}
