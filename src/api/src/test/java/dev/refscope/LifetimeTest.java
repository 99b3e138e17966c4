package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LifetimeTest {
  @Test
  void strongPromotesWhileOwnedAndNotAfter() {
    Probe probe = new Probe();
    Sp<Probe> owner = Sp.of(probe);
    Wp<Probe> weak = Wp.of(probe);
    try (Sp<Probe> promoted = weak.promote()) {
      assertThat(promoted.get().counts()).containsExactly(2, 3);
    }
    owner.close();
    assertThat(weak.promote().isEmpty()).isTrue();
    weak.close();
    assertThat(probe.log).containsExactly("first", "lastStrong", "destroy");
  }

  @Test
  void strongPromotesWhatWasNeverOwnedWithoutOnFirstRef() {
    Probe probe = new Probe();
    try (Sp<Probe> promoted = Wp.of(probe).promote()) {
      assertThat(promoted.get().counts()).containsExactly(1, 2);
    }
    assertThat(probe.log).containsExactly("lastStrong", "destroy");
  }

  @Test
  void strongDiesWithItsLastWeakPointerIfNeverOwned() {
    Probe probe = new Probe();
    Wp<Probe> weak = Wp.of(probe);
    weak.copy().close();
    assertThat(probe.log).isEmpty();
    weak.close();
    assertThat(probe.log).containsExactly("destroy");
  }

  @ParameterizedTest
  @EnumSource(names = {"WEAK", "FOREVER"})
  void aLongerLifetimeOutlivesItsOwnersAndIsAskedAboutPromotion(Lifetime lifetime) {
    Probe probe = new Probe(lifetime);
    Wp<Probe> weak = Wp.of(probe);
    Sp.of(probe).close();
    try (Sp<Probe> revived = weak.promote()) {
      weak.promote().close();
      assertThat(revived.get().counts()).containsExactly(1, 2);
    }
    probe.allowsPromotion = false;
    assertThat(weak.promote().isEmpty()).isTrue();
    assertThatIllegalStateException().isThrownBy(() -> probe.decStrong(this));
    assertThat(probe.counts()).containsExactly(0, 1);
    assertThat(probe.log)
        .containsExactly("first", "lastStrong", "attempt", "lastStrong", "attempt");
  }

  @Test
  void promotionIsAllowedByDefault() {
    RefBase plain = new RefBase() {};
    plain.extendObjectLifetime(Lifetime.WEAK);
    Wp<RefBase> weak = Wp.of(plain);
    Sp.of(plain).close();
    assertThat(weak.promote().get()).isSameAs(plain);
  }

  @Test
  void weakDiesWithItsLastWeakCount() {
    Probe probe = new Probe(Lifetime.WEAK);
    Sp.of(probe).close();
    assertThat(probe.log).containsExactly("first", "lastStrong", "lastWeak", "destroy");
  }

  @Test
  void foreverIsNeverDestroyed() {
    Probe probe = new Probe(Lifetime.FOREVER);
    Sp.of(probe).close();
    Sp.of(probe).close();
    assertThat(probe.log)
        .containsExactly("first", "lastStrong", "lastWeak", "lastStrong", "lastWeak");
  }

  @Test
  void aLifetimeCannotBeShortened() {
    Probe probe = new Probe(Lifetime.FOREVER);
    probe.extendObjectLifetime(Lifetime.WEAK);
    probe.extendObjectLifetime(Lifetime.STRONG);
    Sp.of(probe).close();
    assertThat(probe.log).containsExactly("first", "lastStrong", "lastWeak");
  }

  @Test
  void aWeakPointerLetsADestroyedObjectBeCollected() throws InterruptedException {
    Sp<Probe> owner = Sp.of(new Probe());
    Wp<Probe> weak = Wp.of(owner.get());
    WeakReference<Probe> memory = new WeakReference<>(owner.get());
    owner.close();
    for (int i = 0; i < 20 && !memory.refersTo(null); i++) {
      System.gc();
      Thread.sleep(10);
    }
    assertThat(memory.get()).isNull();
    assertThat(weak.promote().isEmpty()).isTrue();
    assertThat(owner.isEmpty()).isTrue();
  }
}
