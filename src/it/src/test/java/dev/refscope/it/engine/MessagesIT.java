package dev.refscope.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.RefCounted;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import workload.NettyLeak;

/** What the agent says about classes and profiles that it cannot use. */
class MessagesIT {
  private final Jvm jvm = Jvm.on(Jdk.current());

  public static final class Unusable {
    @RefCounted
    static final class NoMethods {
      int count = 1;
    }

    @RefCounted
    static final class TwoCounts {
      int users = 1;
      int changes;

      void retain() {
        users++;
        changes++;
      }

      void release() {
        users--;
        changes++;
      }
    }

    public static void main(String[] args) {
      for (int i = 0; i < 3; i++) {
        new NoMethods();
        new TwoCounts();
      }
    }
  }

  @Test
  void anAnnotatedClassThatCannotBeTrackedGetsOneLine() {
    Outcome outcome = jvm.agent().run(Program.of(Unusable.class)).succeeded();

    String start = "refscope: cannot track " + Unusable.class.getName();
    assertThat(linesWith("cannot track", outcome))
        .containsExactly(
            start
                + "$NoMethods: it has no release method;"
                + " name one release, decRef or decStrong, or mark it @Release",
            start + "$TwoCounts: its count could be changes or users; mark the right field @Count");
  }

  @Test
  void aVersionThatTheProfileDoesNotFitIsSaidOnceAndLeftUntracked() {
    Program old = Program.of(NettyLeak.class, "io.netty:netty-transport:4.1.34.Final");

    Outcome outcome = jvm.agent().run(old).succeeded();

    assertThat(linesWith("AbstractReferenceCountedByteBuf", outcome))
        .singleElement()
        .asString()
        .contains("cannot track", "it has no method");
    assertThat(outcome.err()).contains("nothing was tracked");
  }

  @Test
  void theOldestNettyThatFitsIsTracked() {
    Program old = Program.of(NettyLeak.class, "io.netty:netty-transport:4.1.35.Final");

    assertThat(jvm.agent().run(old).succeeded().err()).contains("leak: 10 x", ".channelRead(");
  }

  @Test
  void aMistakeInAProfileStopsTheStartAndNamesItsLine() throws IOException {
    Files.writeString(jvm.folder().resolve("my.profile"), "counted a.B\n\nrelaese drop\n");

    Outcome outcome = jvm.agent("profile=my.profile").run(Program.of(Unusable.class));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains("my.profile, line 3", "'relaese'");
  }

  @Test
  void aTrackedClassThatNeverLoadsIsNamedAtExit() {
    Outcome outcome = jvm.agent("track=com.acme.Hnadle").run(Program.of(Unusable.class));

    assertThat(linesWith("Hnadle", outcome)).singleElement().asString().contains("never loaded");
  }

  private static List<String> linesWith(String text, Outcome outcome) {
    return outcome.err().lines().filter(line -> line.contains(text)).toList();
  }
}
