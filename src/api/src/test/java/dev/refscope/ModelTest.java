package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Random operations give the same counts, and callbacks in the same order, as {@link Model}. */
class ModelTest {
  @Test
  void randomOperationsMatchTheModel() {
    for (int seed = 0; seed < 500; seed++) {
      Run run = new Run(seed);
      AutoreleasePool.run(run::compare);
    }
  }

  private record Held<H>(H handle, Model model) {}

  private record Pool(AutoreleasePool real, Deque<Model> pending) {}

  private static final class Run {
    private final List<String> expectedLog = new ArrayList<>();
    private final List<String> realLog = new ArrayList<>();
    private final List<Model> objects = new ArrayList<>();
    private final List<Held<Sp<Probe>>> strongs = new ArrayList<>();
    private final List<Held<Wp<Probe>>> weaks = new ArrayList<>();
    private final List<Held<Runnable>> otherOwners = new ArrayList<>();
    private final List<Pool> pools = new ArrayList<>();
    private final int seed;
    private final Random random;

    Run(int seed) {
      this.seed = seed;
      random = new Random(seed);
    }

    void compare() {
      for (int step = 0; step < 120; step++) {
        step();
        String where = "seed " + seed + ", step " + step;
        assertThat(realLog).as(where).isEqualTo(expectedLog);
        for (Model model : objects) {
          assertThat(model.real.counts()).as(where).isEqualTo(List.of(model.strong, model.weak));
        }
      }
    }

    private void step() {
      Model model = pick();
      switch (random.nextInt(16)) {
        case 0 -> retain(model, () -> strongs.add(new Held<>(Sp.of(model.real), model)));
        case 1 -> retain(model, () -> own(model));
        case 2 -> pointWeakly(model);
        case 3, 4 -> withOne(weaks, this::promote);
        case 5, 6 -> withOne(weaks, this::closeWeak);
        case 7, 8, 9 -> withOne(strongs, this::closeStrong);
        case 10, 11 -> withOne(otherOwners, this::releaseOther);
        case 12 -> withOne(strongs, held -> set(held, model));
        case 13 -> withOne(strongs, this::autorelease);
        case 14 -> pushOrPop();
        default -> overRelease(model);
      }
    }

    private Model pick() {
      if (objects.isEmpty() || random.nextInt(12) == 0) {
        Lifetime lifetime = Lifetime.values()[random.nextInt(3)];
        objects.add(new Model(lifetime, objects.size() + " ", expectedLog, realLog));
      }
      Model model = objects.get(Math.max(0, objects.size() - 1 - random.nextInt(3)));
      model.real.allowsPromotion = random.nextInt(3) > 0;
      return model;
    }

    /** Takes a random element out of the list for the action, which may put it back. */
    private <T> void withOne(List<T> list, Consumer<T> action) {
      if (!list.isEmpty()) {
        action.accept(list.remove(random.nextInt(list.size())));
      }
    }

    private void retain(Model model, Runnable real) {
      if (model.destroyed) {
        assertThatIllegalStateException().isThrownBy(real::run);
      } else {
        real.run();
        model.incStrong();
      }
    }

    private void own(Model model) {
      Probe real = model.real;
      Runnable release =
          switch (random.nextInt(3)) {
            case 0 -> Block.<Runnable>copy(real::counts)::release;
            case 1 -> ByRef.of(real)::close;
            default -> {
              real.incStrong(this);
              yield () -> real.decStrong(this);
            }
          };
      otherOwners.add(new Held<>(release, model));
    }

    private void releaseOther(Held<Runnable> held) {
      held.handle().run();
      held.model().decStrong();
    }

    private void pointWeakly(Model model) {
      if (!model.destroyed) {
        weaks.add(new Held<>(Wp.of(model.real), model));
        model.weak++;
      }
    }

    private void promote(Held<Wp<Probe>> weak) {
      weaks.add(weak);
      Sp<Probe> promoted = weak.handle().promote();
      assertThat(!promoted.isEmpty()).isEqualTo(weak.model().promote());
      if (!promoted.isEmpty()) {
        strongs.add(new Held<>(promoted, weak.model()));
      }
    }

    private void closeWeak(Held<Wp<Probe>> held) {
      held.handle().close();
      held.model().decWeak();
    }

    private void closeStrong(Held<Sp<Probe>> held) {
      held.handle().close();
      held.model().decStrong();
    }

    private void set(Held<Sp<Probe>> held, Model wanted) {
      Model target = wanted.destroyed ? held.model() : wanted;
      held.handle().set(target.real);
      target.incStrong();
      held.model().decStrong();
      strongs.add(new Held<>(held.handle(), target));
    }

    private void autorelease(Held<Sp<Probe>> held) {
      if (pools.isEmpty()) {
        push();
      }
      held.handle().autorelease();
      pools.get(pools.size() - 1).pending().push(held.model());
    }

    private void push() {
      pools.add(new Pool(AutoreleasePool.push(), new ArrayDeque<>()));
    }

    private void pushOrPop() {
      int level = random.nextInt(pools.size() + 1);
      if (level == pools.size()) {
        push();
        return;
      }
      pools.get(level).real().close();
      while (pools.size() > level) {
        pools.remove(pools.size() - 1).pending().forEach(Model::decStrong);
      }
    }

    private void overRelease(Model model) {
      if (model.strong == 0) {
        assertThatIllegalStateException().isThrownBy(() -> model.real.decStrong(this));
      }
    }
  }
}
