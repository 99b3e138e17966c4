package dev.refscope.it.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Outcome;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The command line, run in a folder of its own. A fork among its arguments stands for its id. */
final class Tool {
  private final Jvm jvm;

  Tool(Jdk jdk) {
    jvm = Jvm.on(jdk).flags("-XX:TieredStopAtLevel=1");
  }

  Path file(String name) {
    return jvm.folder().resolve(name);
  }

  Fork start(Object... arguments) {
    return jvm.startTool(
        Stream.of(arguments)
            .map(each -> String.valueOf(each instanceof Fork fork ? (Object) fork.pid() : each))
            .toArray(String[]::new));
  }

  Outcome expect(int status, Object... arguments) {
    try (Fork fork = start(arguments)) {
      Outcome outcome = fork.awaitExit();
      assertThat(outcome.status()).as(outcome::output).isEqualTo(status);
      return outcome;
    }
  }

  void expectError(String message, Object... arguments) {
    Outcome outcome = expect(2, arguments);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).startsWith("refscope: ").contains(message);
  }

  /** Attaches, has the service leak, sees the scan name the line, and detaches. */
  void findsTheLeakIn(Fork service, long pid) {
    expect(0, "attach", pid);
    Service.leak(service);
    assertThat(expect(1, "scan", pid).out()).contains("10 x Page", "OneLeak.store");
    expect(0, "detach", pid);
  }
}
