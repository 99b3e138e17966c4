package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Event;
import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Outcome;
import java.util.List;
import java.util.regex.Pattern;

/** What the agent must have said. A failure shows the console. */
final class Verdicts {
  private static final Pattern TROUBLE =
      Pattern.compile("(?i)^refscope: .*\\b(fail\\w*|cannot|could not|untracked)\\b.*");

  private Verdicts() {}

  static void assertSilent(Events events, Outcome outcome) {
    assertThat(events.findings()).as(outcome::err).isEmpty();
    assertThat(events.tracked()).as(outcome::err).isPositive();
    assertNoTrouble(outcome);
  }

  /** Asserts that the one finding is a leak whose suspect is in this method, and returns it. */
  static Event assertOneLeak(Events events, Outcome outcome, String method) {
    assertThat(events.findings()).as(outcome::err).isNotEmpty();
    List<Event> certain =
        events.findings().stream().filter(each -> !each.kind().equals("Growth")).toList();
    assertThat(certain).as(outcome::err).extracting(Event::kind).containsExactly("Leak");
    assertThat(certain.get(0).text("suspect")).as(outcome::err).contains(method + "(");
    return certain.get(0);
  }

  /** The same, for a run that has no recording to read. */
  static void assertLeakOnConsole(Outcome outcome, String method) {
    assertThat(outcome.err()).containsIgnoringCase("refscope: leak").contains(method + "(");
  }

  /** The agent says so when a part of it fails, which would make its silence worth nothing. */
  static void assertNoTrouble(Outcome outcome) {
    assertThat(outcome.err().lines().filter(TROUBLE.asPredicate())).isEmpty();
  }
}
