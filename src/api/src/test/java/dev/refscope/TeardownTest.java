package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TeardownTest {
  private static final int LONG_CHAIN = 1_000_000;

  private int destroyed;

  private final class Link extends RefBase {
    private final AutoCloseable next;

    Link(Lifetime lifetime, AutoCloseable next) {
      extendObjectLifetime(lifetime);
      this.next = next;
    }

    @Override
    protected void onDestroy() {
      destroyed++;
      try {
        next.close();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }
  }

  @Test
  void aMillionManualObjectsDieBeforeTheReleaseReturns() {
    chain(LONG_CHAIN, () -> destroyed++).release();
    assertThat(destroyed).isEqualTo(LONG_CHAIN);
  }

  @ParameterizedTest
  @EnumSource(names = {"STRONG", "WEAK"})
  void aMillionPointersDieBeforeTheCloseReturns(Lifetime lifetime) throws Exception {
    AutoCloseable head = () -> {};
    for (int i = 0; i < LONG_CHAIN; i++) {
      Link link = new Link(lifetime, head);
      head = lifetime == Lifetime.STRONG ? Sp.of(link) : Wp.of(link);
    }
    head.close();
    assertThat(destroyed).isEqualTo(LONG_CHAIN);
  }

  @Test
  void aShallowDestructionHappensInsideItsRelease() {
    Manual child = new Manual();
    Manual parent =
        new Manual(
            () -> {
              child.release();
              destroyed = child.deallocs;
            });
    parent.release();
    assertThat(destroyed).isOne();
  }

  @Test
  void queuedDestructionsSurviveFailures() {
    int length = 3 * Teardown.MAX_DEPTH;
    RuntimeException failure = new UnsupportedOperationException();
    Manual head =
        chain(
            length,
            () -> {
              destroyed++;
              throw failure;
            });
    assertThatThrownBy(head::release).isSameAs(failure);
    assertThat(destroyed).isEqualTo(length);
    assertThat(Manual.destroyed().deallocs).isOne();
  }

  private static Manual chain(int length, Runnable afterEach) {
    Manual head = new Manual(afterEach);
    for (int i = 1; i < length; i++) {
      Manual next = head;
      head =
          new Manual(
              () -> {
                try {
                  next.release();
                } finally {
                  afterEach.run();
                }
              });
    }
    return head;
  }
}
