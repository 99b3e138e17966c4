package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import workload.NettyLeak;
import workload.SerialForm;

/** Other tools that depend on a class's shape work as they do without the agent. */
class NeighboursIT {
  private static final String SUSPECT = "NettyLeak.channelRead";

  static Stream<Arguments> orders() {
    return Workloads.onEachJdk(Order.REFSCOPE_FIRST, Order.REFSCOPE_LAST);
  }

  @ParameterizedTest
  @MethodSource("orders")
  void besideJacoco(Jdk jdk, Order order) throws IOException {
    String jacoco = "-javaagent:" + Workloads.jar("org.jacoco:org.jacoco.agent:0.8.16:runtime");
    Jvm alone = Jvm.on(jdk).flags(jacoco);
    alone.run(nettyLeak()).succeeded();
    Jvm both = order.with(jdk, jacoco);

    findLeak(both);
    assertThat(coverageChecksum(both)).isEqualTo(coverageChecksum(alone));
  }

  @ParameterizedTest
  @MethodSource("orders")
  void besideOpenTelemetry(Jdk jdk, Order order) {
    Path agent = Workloads.jar("io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0");
    Jvm both = order.with(jdk, "-javaagent:" + agent).flags("-XX:TieredStopAtLevel=1");
    // Nothing is exported, and no provider asks the network where it is running.
    Stream.of("traces", "metrics", "logs")
        .forEach(signal -> both.flags("-Dotel." + signal + ".exporter=none"));
    Stream.of("aws", "gcp", "azure")
        .forEach(cloud -> both.flags("-Dotel.resource.providers." + cloud + ".enabled=false"));
    both.flags(
        "-Dotel.java.enabled.resource.providers=io.opentelemetry.sdk.autoconfigure.EnvironmentResourceProvider");

    assertThat(findLeak(both).err())
        .contains("opentelemetry-javaagent - version")
        .doesNotContain("ERROR");
  }

  @OnEachJdk
  void theApplicationsOwnByteBuddyIsUndisturbed(Jdk jdk) {
    String agent = "net.bytebuddy:byte-buddy-agent:1.18.12";
    Program program = Workloads.compile("OwnByteBuddy", "net.bytebuddy:byte-buddy:1.18.12", agent);
    String flag = "-javaagent:" + Workloads.jar(agent);
    Outcome alone = Jvm.on(jdk).flags(flag).run(program).succeeded();
    Jvm both = Order.REFSCOPE_FIRST.with(jdk, flag);
    Outcome outcome = both.run(program).succeeded();

    assertThat(outcome.out()).isEqualTo(alone.out()).contains("byte-buddy-1.18.12", "advised 2");
    Verdicts.assertOneLeak(both.events(), outcome, "OwnByteBuddy.forget");
    Verdicts.assertNoTrouble(outcome);
  }

  @OnEachJdk
  void theSerialFormIsUnchanged(Jdk jdk) {
    Program program = Program.of(SerialForm.class);
    Outcome alone = Jvm.on(jdk).run(program).succeeded();
    Jvm jvm = Jvm.on(jdk).agent().recorded();
    Outcome outcome = jvm.run(program).succeeded();

    assertThat(outcome.out()).startsWith("aced").isEqualTo(alone.out());
    Verdicts.assertSilent(jvm.events(), outcome);
  }

  private static Program nettyLeak() {
    return Program.of(NettyLeak.class, Workloads.NETTY);
  }

  private static Outcome findLeak(Jvm jvm) {
    Outcome outcome = jvm.run(nettyLeak()).succeeded();
    Verdicts.assertOneLeak(jvm.events(), outcome, SUSPECT);
    Verdicts.assertNoTrouble(outcome);
    return outcome;
  }

  /** JaCoCo reports no coverage for a class unless this checksum is that of the class file. */
  private static long coverageChecksum(Jvm jvm) throws IOException {
    byte[] data = Files.readAllBytes(jvm.folder().resolve("jacoco.exec"));
    int name = new String(data, StandardCharsets.ISO_8859_1).indexOf("workload/NettyLeak");
    return ByteBuffer.wrap(data).getLong(name - Short.BYTES - Long.BYTES);
  }

  enum Order {
    REFSCOPE_FIRST,
    REFSCOPE_LAST;

    Jvm with(Jdk jdk, String otherAgent) {
      Jvm jvm = Jvm.on(jdk).recorded();
      return this == REFSCOPE_FIRST ? jvm.agent().flags(otherAgent) : jvm.flags(otherAgent).agent();
    }
  }
}
