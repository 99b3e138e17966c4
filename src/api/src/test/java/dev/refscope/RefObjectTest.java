package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefObjectTest {
  private final Manual object = new Manual();

  @Test
  void startsAtOneAndDiesWithTheLastRelease() {
    assertThat(object.retainCount()).isOne();
    assertThat(object.retain()).isSameAs(object);
    object.release();
    assertThat(object.deallocs).isZero();
    object.release();
    assertThat(object.deallocs).isOne();
  }

  @Test
  void misuseThrowsAndChangesNothing() {
    object.release();
    assertThatIllegalStateException().isThrownBy(object::retain);
    assertThatIllegalStateException().isThrownBy(object::release);
    assertThat(object.retainCount()).isZero();
    assertThat(object.deallocs).isOne();
  }

  @Test
  void weakPointersAreEmptyFromTheStartOfDealloc() {
    List<Wp<Manual>> weak = new ArrayList<>();
    Manual dying = new Manual(() -> assertThat(weak.get(0).promote().isEmpty()).isTrue());
    weak.add(Wp.of(dying));
    try (Sp<Manual> promoted = weak.get(0).promote()) {
      assertThat(promoted.get().retainCount()).isEqualTo(2);
    }
    dying.release();
    assertThat(dying.deallocs).isOne();
    assertThat(weak.get(0).promote().isEmpty()).isTrue();
  }

  @Test
  void closingTheOnlyWeakPointerLeavesTheObjectAlone() {
    Wp.of(object).close();
    assertThat(object.retainCount()).isOne();
  }

  @Test
  void theThreeBridges() {
    Sp<Manual> pointer = Sp.adopt(object);
    assertThat(object.retainCount()).isOne();
    assertThat(pointer.get().retainCount()).isOne();
    assertThat(pointer.handOut().retainCount()).isEqualTo(2);
    pointer.close();
    assertThat(object.retainCount()).isOne();
    object.release();
    assertThat(object.deallocs).isOne();
  }

  @Test
  void aRetainPastTheLimitIsRefused() {
    object.move(1, Counted.MAX_COUNT - 1);
    object.retain();
    assertThatIllegalStateException().isThrownBy(object::retain);
    assertThat(object.retainCount()).isEqualTo(Counted.MAX_COUNT);
  }

  @Test
  void refusedRetainsNeverAddUpToAnotherState() {
    object.move(1, Counted.REVIVING - 10);
    for (int i = 0; i < 20; i++) {
      assertThatIllegalStateException().isThrownBy(object::retain);
    }
    assertThat(object.state()).isEqualTo(Counted.DEAD);
  }
}
