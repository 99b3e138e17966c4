package dev.refscope.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Profiles and options that do not fit the classes that they name. */
class MisfitsIT {
  private static final Program GPU =
      Program.compile(Build.module().resolve("src/test/programs/misfits/Gpu.java"));
  private static final String TEXTURE =
      "counted Gpu$Texture;count state.users;retain grab;release drop;";

  /** Stands for a version of Netty that has renamed the field inside its counter. */
  private static final String FUTURE_NETTY =
      """
      package io.netty.util;

      public class FutureNetty {
        public static void main(String[] args) {
          for (int i = 0; i < 3; i++) {
            AbstractReferenceCounted counted = new AbstractReferenceCounted();
            counted.retain();
            counted.release();
            counted.release();
          }
        }
      }

      class RefCnt {
        int raw = 2;
      }

      class AbstractReferenceCounted {
        private final RefCnt refCnt = new RefCnt();

        void retain() {
          refCnt.raw += 2;
        }

        boolean release() {
          refCnt.raw -= 2;
          return handleRelease(refCnt.raw == 0);
        }

        private boolean handleRelease(boolean dead) {
          return dead;
        }
      }
      """;

  private final Jvm jvm = Jvm.on(Jdk.current());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          count state.user;retain grab;release drop      | line 2: Gpu$State has no field user
          count label;retain grab;release drop           | line 2: label is of type String
          count pixels;retain grab;release drop          | line 2: pixels is of type byte[]
          count state;retain grab;release drop           | line 2: state is of type State
          count size;retain grab;release drop            | line 2: size is final
          count stat.users;retain grab;release drop      | line 2: it has no field stat.users
          count state.users;weak-count label;release drop | line 3: label is of type String
          count state.users;retain grab;release dropp    | line 4: it has no method dropp
          count state.users;retain drop;release grab     | line 4: its release raises the count
          retain grab;release drop                       | name the count with 'count FIELD'
          """)
  void aClassThatCannotBeCountedGetsOneLineAndIsLeftAlone(String lines, String reason)
      throws IOException {
    Outcome outcome = run("counted Gpu$Texture;" + lines);

    assertThat(notices(outcome))
        .singleElement()
        .asString()
        .contains("cannot track ", "Texture: profile my.profile, line ", reason);
    assertThat(outcome.err()).contains("no findings; nothing was tracked");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          retain grabb                    | line 5: Gpu$Texture has no method grabb
          retain grab/1                   | line 5: Gpu$Texture has no method grab/1
          bytes sise                      | line 5: Gpu$Texture has no field sise
          exempt when label.empty         | line 5: Gpu$Texture has no field label.empty
          class Gpu$Sprite;forwards textur    | line 6: Gpu$Sprite has no field textur
          class Gpu$Sprite;count texture      | line 6: Gpu$Sprite is not 'counted'
          class Gpu$Stage;takes shw           | line 6: Gpu$Stage has no method shw
          class Gpu$Sprit                     | line 5: Gpu$Sprit was never loaded
          class java.util.Optional        | line 5: JDK classes cannot be tracked
          """)
  void aLineThatFitsNothingIsNamed(String lines, String message) throws IOException {
    Outcome outcome = run(TEXTURE + lines);

    assertThat(notices(outcome)).singleElement().asString().contains("my.profile, " + message);
    assertThat(outcome.err()).contains("tracking Gpu$Texture", "no findings");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "retain hold, grab;bytes length size",
        "retain share;bytes levels",
        "fluent toString",
        "class Gpu$Stage;takes show",
        "counted Gpu$Atlas;count tally.users;retain grab;release drop"
      })
  void alternativesAndLinesForOtherTypesOfTheFamilyAreNoMistakes(String lines) throws IOException {
    Outcome outcome = run(TEXTURE + lines);

    assertThat(notices(outcome)).isEmpty();
    assertThat(outcome.err()).contains("tracking Gpu$Texture", "no findings");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          track=Gpu$Image        | its release is a default method of Gpu$Counted
          track=Gpu$Counted      | its release is a default method of Gpu$Counted
          track=Gpu$Texture          | name one with 'release METHOD' in a profile
          track=java.lang.String | cannot track java.lang.String: JDK classes cannot be tracked
          """)
  void aTrackedClassGetsTheTrueReason(String option, String reason) {
    assertThat(notices(jvm.agent(option).run(GPU).succeeded()))
        .isNotEmpty()
        .allMatch(line -> line.contains(reason));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          org.eclipse.jetty:jetty-io:11.0.24, jetty, org.eclipse.jetty.io.RetainableByteBuffer
          org.apache.arrow:arrow-memory:0.12.0, arrow, org.apache.arrow.memory.AllocationManager$BufferLedger
          org.apache.lucene:lucene-core:2.9.4, lucene, org.apache.lucene.index.SegmentReader
          org.apache.lucene:lucene-core:3.6.2, lucene, org.apache.lucene.index.SegmentReader
          """)
  void anOldVersionIsSaidOnce(String library, String profile, String loaded) {
    Program program = Program.of(Load.class, library);

    Outcome outcome = jvm.agent().flags("-Dload=" + loaded).run(program).succeeded();

    assertThat(notices(outcome))
        .singleElement()
        .asString()
        .contains("cannot track", "does not fit the built-in " + profile + ".profile");
  }

  @Test
  void aBuiltInCountPathThatBreaksOffIsSaidOnce() throws IOException {
    Path source = Files.writeString(jvm.folder().resolve("FutureNetty.java"), FUTURE_NETTY);

    Outcome outcome = jvm.agent().run(Program.compile(source)).succeeded();

    assertThat(notices(outcome))
        .singleElement()
        .asString()
        .contains("does not fit the built-in netty.profile, line", "RefCnt has no field value");
    assertThat(outcome.err()).contains("no findings; nothing was tracked");
  }

  public static final class Load {
    public static void main(String[] args) throws ClassNotFoundException {
      Class.forName(System.getProperty("load"), false, Load.class.getClassLoader());
    }
  }

  private Outcome run(String lines) throws IOException {
    Files.writeString(jvm.folder().resolve("my.profile"), lines.replace(';', '\n'));
    return jvm.agent("profile=my.profile").run(GPU).succeeded();
  }

  private static List<String> notices(Outcome outcome) {
    return outcome
        .err()
        .lines()
        .filter(line -> line.startsWith("refscope: "))
        .filter(line -> !line.startsWith("refscope: tracking") && !line.contains("no findings"))
        .toList();
  }
}
