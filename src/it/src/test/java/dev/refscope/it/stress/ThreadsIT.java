package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.refscope.it.harness.Event;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.SharedCounts;

/** Counts stay exact, and nothing is reported, when many threads share objects. */
class ThreadsIT {
  static Stream<Arguments> countedTypes() {
    return Workloads.onEachJdk("page", "buffer");
  }

  @ParameterizedTest
  @MethodSource("countedTypes")
  void twoHundredThreads(Jdk jdk, String type) {
    share(jdk, type, "platform", 200, Scale.of("roundsPerThread", 5000, 200_000));
  }

  @ParameterizedTest
  @MethodSource("countedTypes")
  void virtualThreads(Jdk jdk, String type) {
    assumeTrue(jdk.feature() >= 21, "needs virtual threads");
    share(jdk, type, "virtual", Scale.of("virtualThreads", 20_000, 1_000_000), 4);
  }

  private static void share(Jdk jdk, String type, String kind, long threads, long rounds) {
    // Counts really climb while virtual threads start, and ten short intervals of that are growth.
    String interval = kind.equals("virtual") ? "interval=5s" : "interval=100ms";
    Jvm jvm = Jvm.on(jdk).flags("-Xmx3g").agent(interval).recorded();
    Outcome outcome =
        Workloads.finish(
            jvm, Program.of(SharedCounts.class, Workloads.NETTY), type, kind, threads, rounds);

    Events events = jvm.events();
    Verdicts.assertSilent(events, outcome);
    long lives = Long.parseLong(outcome.out().strip().replace("lives ", ""));
    if (type.equals("page")) {
      List<Event> scans = events.ofKind("Statistics");
      assertThat(events.tracked()).as("lives").isEqualTo(lives);
      assertThat(scans.get(scans.size() - 1).number("live")).as("live at exit").isZero();
    } else {
      // The allocator has buffers of its own.
      assertThat(events.tracked()).as("lives").isBetween(lives, lives + lives / 10 + 100);
    }
  }
}
