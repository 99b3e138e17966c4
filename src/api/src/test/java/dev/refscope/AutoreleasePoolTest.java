package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AutoreleasePoolTest {
  private final List<String> released = new ArrayList<>();

  private Manual named(String name) {
    return new Manual(() -> released.add(name));
  }

  @AfterEach
  void nothingIsLeft() {
    assertThat(AutoreleasePool.depth()).isZero();
    assertThat(AutoreleasePool.pendingCount()).isZero();
  }

  @Test
  void releasesOwnAndForeignObjectsNewestFirst() {
    AutoreleasePool pool = AutoreleasePool.push();
    named("a").autorelease();
    assertThat(AutoreleasePool.autorelease("foreign", released::add)).isEqualTo("foreign");
    named("b").autorelease();
    assertThat(released).isEmpty();
    assertThat(AutoreleasePool.pendingCount()).isEqualTo(3);
    pool.close();
    assertThat(released).containsExactly("b", "foreign", "a");
  }

  @Test
  void aSlotForgetsItsReleaseFunction() {
    AutoreleasePool.run(() -> AutoreleasePool.autorelease("foreign", released::add));
    AutoreleasePool.run(() -> named("own").autorelease());
    assertThat(released).containsExactly("foreign", "own");
  }

  @Test
  void aPointerMovesItsCountToThePool() {
    Probe probe = new Probe();
    AutoreleasePool pool = AutoreleasePool.push();
    try (Sp<Probe> pointer = Sp.of(probe)) {
      assertThat(pointer.autorelease()).isSameAs(probe);
      assertThat(pointer.isEmpty()).isTrue();
    }
    assertThat(probe.counts()).containsExactly(1, 1);
    pool.close();
    assertThat(probe.log).containsExactly("first", "lastStrong", "destroy");
  }

  @Test
  void anInnerPoolReleasesOnlyItsOwn() {
    AutoreleasePool outer = AutoreleasePool.push();
    named("outer").autorelease();
    AutoreleasePool inner = AutoreleasePool.push();
    named("inner").autorelease();
    assertThat(AutoreleasePool.depth()).isEqualTo(2);
    inner.close();
    assertThat(released).containsExactly("inner");
    outer.close();
  }

  @Test
  void anOuterPoolDrainsTheInnerOnes() {
    AutoreleasePool outer = AutoreleasePool.push();
    named("outer").autorelease();
    AutoreleasePool.push();
    AutoreleasePool.push();
    named("inner").autorelease();
    outer.close();
    assertThat(released).containsExactly("inner", "outer");
  }

  @Test
  void drainsWhatIsAutoreleasedDuringTheDrain() {
    AutoreleasePool pool = AutoreleasePool.push();
    named("first").autorelease();
    new Manual(() -> named("late").autorelease()).autorelease();
    pool.close();
    assertThat(released).containsExactly("late", "first");
  }

  @Test
  void aReleaseMayOpenAndClosePools() {
    AutoreleasePool pool = AutoreleasePool.push();
    named("first").autorelease();
    new Manual(pool::close).autorelease();
    new Manual(AutoreleasePool::push).autorelease();
    new Manual(() -> AutoreleasePool.run(() -> named("nested").autorelease())).autorelease();
    pool.close();
    assertThat(released).containsExactly("nested", "first");
  }

  @Test
  void aReleaseThatThrowsDoesNotStopTheDrain() {
    AutoreleasePool pool = AutoreleasePool.push();
    named("first").autorelease();
    new Manual().autorelease().release();
    AutoreleasePool.autorelease("not a number", Integer::parseInt);
    assertThatThrownBy(pool::close)
        .isInstanceOf(NumberFormatException.class)
        .satisfies(
            thrown ->
                assertThat(thrown.getSuppressed())
                    .singleElement()
                    .isInstanceOf(IllegalStateException.class));
    assertThat(released).containsExactly("first");
  }

  @Test
  void autoreleaseWithNoPoolThrowsAndChangesNothing() {
    Sp<Manual> pointer = Sp.adopt(new Manual());
    assertThatIllegalStateException()
        .isThrownBy(pointer::autorelease)
        .withMessageContaining("no pool is open");
    assertThatIllegalStateException().isThrownBy(pointer.get()::autorelease);
    assertThat(pointer.get().retainCount()).isOne();
  }

  @Test
  void autoreleaseWithNoCountThrowsAtOnce() {
    AutoreleasePool.run(
        () -> assertThatIllegalStateException().isThrownBy(Manual.destroyed()::autorelease));
  }

  @Test
  void anotherThreadNeitherSeesNorClosesThePool() {
    AutoreleasePool pool = AutoreleasePool.push();
    named("a").autorelease();
    assertThat(CompletableFuture.supplyAsync(AutoreleasePool::depth).join()).isZero();
    assertThatThrownBy(CompletableFuture.runAsync(pool::close)::join)
        .cause()
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("belongs to");
    assertThat(released).isEmpty();
    pool.close();
    assertThat(released).containsExactly("a");
  }

  @Test
  void aDrainedPoolLeavesItsSuccessorAlone() {
    AutoreleasePool stale = AutoreleasePool.push();
    stale.close();
    AutoreleasePool successor = AutoreleasePool.push();
    named("a").autorelease();
    stale.close();
    assertThat(released).isEmpty();
    assertThat(AutoreleasePool.depth()).isOne();
    successor.close();
  }

  @Test
  void aRunLoopDrainsAfterEachTaskEvenIfItThrows() {
    Executor loop = AutoreleasePool.perTask(Runnable::run);
    loop.execute(
        () -> {
          named("a").autorelease();
          released.add("task");
        });
    Runnable failing =
        () -> {
          named("b").autorelease();
          throw new UnsupportedOperationException();
        };
    assertThatThrownBy(() -> loop.execute(failing))
        .isInstanceOf(UnsupportedOperationException.class);
    assertThat(released).containsExactly("task", "a", "b");
  }
}
