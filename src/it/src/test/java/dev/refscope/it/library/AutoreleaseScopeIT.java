package dev.refscope.it.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Event;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Program;
import java.util.List;
import jdk.jfr.consumer.RecordedThread;
import workload.PoolScopes;

class AutoreleaseScopeIT {
  @OnEachJdk
  void aPoolIsASpanOnItsThreadWithItsHighWaterMark(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent().recorded();
    jvm.run(Program.of(PoolScopes.class)).succeeded();
    List<Event> scopes = jvm.events().ofKind("AutoreleaseScope");

    assertThat(describe(scopes, "pileUp")).containsExactly("piler depth 1 drained 3000 peak 3000");
    assertThat(describe(scopes, "oneRow"))
        .hasSize(3)
        .containsOnly("tidy depth 2 drained 10 peak 10");
    assertThat(describe(scopes, "inOwnPool")).containsExactly("own depth 1 drained 40 peak 40");
    assertThat(jvm.events().findings()).isEmpty();
  }

  private static List<String> describe(List<Event> scopes, String method) {
    return scopes.stream()
        .filter(scope -> scope.text("openedAt").contains("PoolScopes." + method + "("))
        .map(
            scope ->
                "%s depth %d drained %d peak %d"
                    .formatted(
                        ((RecordedThread) scope.fields().get("eventThread")).getJavaName(),
                        scope.number("depth"),
                        scope.number("objects"),
                        scope.number("highWater")))
        .toList();
  }
}
