package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class StrongPointerTest {
  private final Probe probe = new Probe();

  @Test
  void eachPointerMovesItsCounts() {
    assertThat(probe.counts()).containsExactly(0, 0);
    Sp<Probe> first = Sp.of(probe);
    assertThat(probe.counts()).containsExactly(1, 1);
    Sp<Probe> second = first.copy();
    assertThat(probe.counts()).containsExactly(2, 2);
    Wp<Probe> weak = Wp.of(probe);
    assertThat(probe.counts()).containsExactly(2, 3);
    first.close();
    assertThat(probe.counts()).containsExactly(1, 2);
    second.close();
    assertThat(probe.counts()).containsExactly(0, 1);
    weak.close();
    assertThat(probe.counts()).containsExactly(0, 0);
    assertThat(probe.log).containsExactly("first", "lastStrong", "destroy");
  }

  @Test
  void incStrongAndDecStrongMoveBothCounts() {
    probe.incStrong("a");
    probe.incStrong("b");
    assertThat(probe.counts()).containsExactly(2, 2);
    probe.decStrong("a");
    assertThat(probe.counts()).containsExactly(1, 1);
    assertThat(probe.log).containsExactly("first");
  }

  @Test
  void closingTwiceIsHarmless() {
    probe.incStrong(this);
    Sp<Probe> strong = Sp.of(probe);
    Wp<Probe> weak = Wp.of(probe);
    for (int i = 0; i < 2; i++) {
      strong.close();
      weak.close();
      assertThat(probe.counts()).containsExactly(1, 1);
    }
    assertThat(strong.isEmpty()).isTrue();
    assertThat(weak.promote().isEmpty()).isTrue();
  }

  @Test
  void anEmptyPointerSaysSoAndCanBeFilled() {
    Sp<Probe> pointer = Sp.empty();
    assertThatIllegalStateException().isThrownBy(pointer::get).withMessageContaining("empty");
    assertThat(pointer.copy().isEmpty()).isTrue();
    pointer.set(probe);
    assertThat(pointer.get()).isSameAs(probe);
    pointer.set(null);
    assertThat(probe.log).containsExactly("first", "lastStrong", "destroy");
  }

  @Test
  void selfAssignmentIsSafe() {
    Sp<Probe> pointer = Sp.of(probe);
    pointer.set(pointer.get());
    assertThat(probe.counts()).containsExactly(1, 1);
    assertThat(probe.log).containsExactly("first");
  }

  @Test
  void setTakesTheNewCountBeforeDroppingTheOld() {
    Sp.of(probe).set(new Probe(Lifetime.STRONG, "new ", probe.log));
    assertThat(probe.log).containsExactly("first", "new first", "lastStrong", "destroy");
  }

  @Test
  void releasingWhatWasNeverOwnedThrowsAndChangesNothing() {
    assertThatIllegalStateException()
        .isThrownBy(() -> probe.decStrong(this))
        .withMessageContaining("never been owned");
    probe.incStrong(this);
    assertThat(probe.counts()).containsExactly(1, 1);
    assertThat(probe.log).containsExactly("first");
  }

  @Test
  void aDestroyedObjectRefusesEverything() {
    Sp.of(probe).close();
    Sp<Probe> other = Sp.of(new Probe());
    List<Runnable> misuses =
        List.of(
            () -> probe.incStrong(this),
            () -> probe.decStrong(this),
            () -> probe.extendObjectLifetime(Lifetime.WEAK),
            () -> Sp.of(probe),
            () -> Sp.adopt(probe),
            () -> Wp.of(probe),
            () -> other.set(probe));
    for (Runnable misuse : misuses) {
      assertThatIllegalStateException()
          .isThrownBy(misuse::run)
          .withMessageContainingAll("dev.refscope.Probe", "destroyed");
    }
    assertThat(probe.counts()).containsExactly(0, 0);
    assertThat(probe.log).containsExactly("first", "lastStrong", "destroy");
    assertThat(other.get().counts()).containsExactly(1, 1);
  }

  @Test
  void aFailedOnFirstRefLeavesNoCountBehind() {
    Probe failing =
        new Probe() {
          @Override
          protected void onFirstRef() {
            throw new UnsupportedOperationException();
          }
        };
    assertThatThrownBy(() -> Sp.of(failing)).isInstanceOf(UnsupportedOperationException.class);
    assertThat(failing.log).containsExactly("lastStrong", "destroy");
  }

  @Test
  void aFailedOnLastStrongRefStillDestroys() {
    Probe failing =
        new Probe() {
          @Override
          protected void onLastStrongRef() {
            throw new UnsupportedOperationException();
          }
        };
    assertThatThrownBy(Sp.of(failing)::close).isInstanceOf(UnsupportedOperationException.class);
    assertThat(failing.log).containsExactly("first", "destroy");
    assertThat(failing.counts()).containsExactly(0, 0);
  }
}
