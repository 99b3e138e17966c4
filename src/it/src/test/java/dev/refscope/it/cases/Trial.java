package dev.refscope.it.cases;

import dev.refscope.it.harness.Events;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.util.List;
import java.util.stream.Stream;

/** One run of a case: on one JDK and one version of its libraries, as written or fixed. */
record Trial(Case subject, Jdk jdk, boolean fixed, List<String> libraries) {
  /** What was wrong, if anything, and what the JVM wrote. */
  record Result(List<String> faults, String output) {}

  List<String> coordinates() {
    return Stream.concat(subject.releases(fixed).stream(), libraries.stream()).toList();
  }

  /** Without the agent, only the exit status is checked. */
  Result run(boolean withAgent) {
    Jvm jvm = Jvm.on(jdk).flags(subject.header().words("flags").toArray(String[]::new));
    // A driver of a released bug must not know which release it runs on.
    jvm.flags("-Dfixed=" + (fixed && subject.releases(false).isEmpty()));
    if (withAgent) {
      String options = String.join(" ", subject.header().words("options"));
      jvm.agent(options.replace("${folder}", subject.source().getParent().toString())).recorded();
    }
    try {
      Program program = Program.compile(subject.source(), coordinates(), jdk, subject.oldestJava());
      Outcome outcome = jvm.run(program).succeeded();
      return new Result(withAgent ? faults(jvm.events()) : List.of(), outcome.output());
    } catch (AssertionError | RuntimeException e) {
      return new Result(List.of(e.toString()), "");
    }
  }

  private List<String> faults(Events events) {
    if (events.tracked() == 0) {
      return List.of("the agent tracked nothing");
    }
    List<Expectation> expected = fixed ? List.of() : subject.header().expectations();
    List<String> faults = Expectation.faults(expected, events.findings());
    if (fixed || subject.header().words("misblamed").isEmpty()) {
      return faults;
    }
    return faults.isEmpty()
        ? List.of("the suspect is right now, so remove the misblamed line")
        : faults.stream().filter(fault -> !fault.contains(": suspect should ")).toList();
  }

  @Override
  public String toString() {
    String library = coordinates().isEmpty() ? "" : coordinates().get(0).replaceFirst(".*?:", ", ");
    return subject.name() + (fixed ? " fixed" : "") + " (" + jdk + library + ")";
  }
}
