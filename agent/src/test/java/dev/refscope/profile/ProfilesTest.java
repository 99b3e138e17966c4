package dev.refscope.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "counted com.acme.Handle\n  retain grab hold\n  release drop\n",
        "\uFEFFcounted com.acme.Handle\r\n\r\n\tretain grab, hold  \r\n\trelease drop",
        "# Ours\rCOUNTED\u00A0com.acme.Handle # the base class\rRetain grab\rretain hold\rrelease drop\r"
      })
  void readsAFileHoweverItWasSaved(String text) throws IOException {
    Rule rule = load(text).rule("com/acme/Handle");

    assertThat(rule.isCounted()).isTrue();
    assertThat(rule.words(Directive.RETAIN)).containsExactly("grab", "hold");
    assertThat(rule.words(Directive.RELEASE)).containsExactly("drop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          counted a.B;;relaese drop      | line 3: unknown word 'relaese'
          retain grab                    | line 1: 'retain' needs a 'counted CLASS' or 'class CLASS' line
          counted                        | line 1: 'counted' needs a name after it
          counted a.B;release drop()     | line 2: 'drop()' is not a name
          counted a.B;recycled always    | line 2: 'always' is one word too many for 'recycled'
          counted a.B;exempt if closed   | line 2: 'exempt' stands alone, or goes on with 'when FIELD'
          counted a.*                    | line 1: 'a.*' is not the name of one class
          counted a.B;retain grab/x      | line 2: 'grab/x' is not a method
          counted a.B;retain grab/       | line 2: 'grab/' is not a method
          counted a.B;takes *All         | line 2: '*All' is not a method
          counted a.B;release B.drop     | line 2: 'B.drop' is not a method
          counted a.B;count state..users | line 2: 'state..users' is not a field
          counted a.B;exempt when open*  | line 2: 'open*' is not a field
          counted a.B;retain a b;release b | line 3: 'b' is under both 'retain' and 'release'
          counted a.B;release ab/0;retain a* | line 3: 'ab/0' is under both 'release' and 'retain'
          relocatable a.b c.D            | line 1: 'relocatable' takes a package, then a class inside it
          """)
  void namesTheLineOfAMistake(String lines, String message) {
    assertThatThrownBy(() -> load(lines.replace(';', '\n')))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("ours.profile", message);
  }

  @Test
  void refusesAFileThatIsMissingHugeOrNotText() throws IOException {
    Path wide =
        Files.write(folder.resolve("wide"), "counted a.B".getBytes(StandardCharsets.UTF_16));

    assertThatThrownBy(() -> Profiles.load(List.of(folder.resolve("gone")), List.of()))
        .hasMessageEndingWith("gone does not exist");
    assertThatThrownBy(() -> Profiles.load(List.of(wide), List.of()))
        .hasMessageEndingWith("save it as UTF-8");
    assertThatThrownBy(() -> load("#".repeat(2 << 20))).hasMessageEndingWith("limit of 1 MiB");
  }

  @Test
  void matchesMethodsByNameArityOrPrefix() throws IOException {
    Rule rule = load("class a.B\ntakes send put/2 write*").rule("a/B");

    assertThat(rule.lists(Directive.TAKES, "send", "(J)V")).isTrue();
    assertThat(rule.lists(Directive.TAKES, "sendAll", "(J)V")).isFalse();
    assertThat(rule.lists(Directive.TAKES, "put", "(II)V")).isTrue();
    assertThat(rule.lists(Directive.TAKES, "put", "(I)V")).isFalse();
    assertThat(rule.lists(Directive.TAKES, "writeLater", "()V")).isTrue();
  }

  @Test
  void letsAWideReleaseStandBesideANarrowRetain() throws IOException {
    Rules rules = new Rules(List.of(load("counted a.B\nretain retain\nrelease re*").rule("a/B")));

    assertThat(rules.counting("retain", "()V")).isEqualTo(Directive.RETAIN);
    assertThat(rules.counting("recycle", "()V")).isEqualTo(Directive.RELEASE);
  }

  @Test
  void knowsShadedNettyButNotWhatIsMerelyNamedAfterIt() {
    Profiles profiles = Profiles.load(List.of(), List.of());

    assertThat(profiles.rule("io/grpc/netty/shaded/io/netty/buffer/PooledByteBuf"))
        .isSameAs(profiles.rule("io/netty/buffer/PooledByteBuf"))
        .isNotNull();
    assertThat(profiles.isLibrary("io/grpc/netty/shaded/io/netty/channel/Channel")).isTrue();
    assertThat(profiles.isLibrary("io/grpc/netty/shaded/io/grpc/netty/Utils")).isFalse();
    assertThat(profiles.isLibrary("reactor/netty/channel/FluxReceive")).isFalse();
    assertThat(profiles.isLibrary("dev/refscope/Sp")).isTrue();
    assertThat(profiles.isLibrary("dev/refscope/demo/Main")).isFalse();
  }

  private Profiles load(String text) throws IOException {
    return Profiles.load(
        List.of(Files.writeString(folder.resolve("ours.profile"), text)), List.of());
  }
}
