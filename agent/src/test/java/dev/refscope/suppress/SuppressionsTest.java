package dev.refscope.suppress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.refscope.report.Samples;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuppressionsTest {
  @TempDir Path folder;

  private Suppressions read(String text, Charset charset) throws IOException {
    return Suppressions.read(List.of(Files.writeString(folder.resolve("known"), text, charset)));
  }

  @ParameterizedTest
  @CsvSource({
    "fingerprint 7f3a9c1e, true",
    "Fingerprint: [7F3A9C1E], true",
    "fingerprint 7f3a9c1f, false",
    "class io.netty.buffer.PooledByteBuf, true",
    "class=PooledByteBuf, true",
    "class io.netty.*, true",
    "class ByteBuf, false",
    "class io.netty, false",
    "suspect com.acme.Upload.read, true",
    "suspect com.acme.Upload, true",
    "suspect Upload.read(Upload.java:31), true",
    "suspect com.acme.*, true",
    "suspect Upload.read(Upload.java:3), false",
    "suspect com.acme.Upload.rea, false",
    "suspect com.acme.Up, false",
    "suspect com.acme, false"
  })
  void matches(String entry, boolean expected) throws IOException {
    assertThat(read(entry, UTF_8).suppresses(Samples.leak().build())).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFfingerprint 7f3a9c1e\r\n\r\n",
        "\uFEFF# known\r\n \t fingerprint\u00a0 7f3a9c1e \t# until the upgrade\r\n",
        "# old line ends\rfingerprint\t7f3a9c1e\r"
      })
  void readsAFileHoweverItWasSaved(String text) throws IOException {
    Suppressions suppressions = read(text, UTF_8);
    assertThat(suppressions.suppresses(Samples.leak().build())).isTrue();
    assertThat(suppressions.unused()).isEmpty();
  }

  @Test
  void doesNotMindTheEncodingOfComments() throws IOException {
    assertThat(read("# größer\nclass PooledByteBuf", ISO_8859_1).suppresses(Samples.leak().build()))
        .isTrue();
  }

  @Test
  void listsEntriesThatMatchedNothing() throws IOException {
    Suppressions suppressions = read("class *\n\nclass Gone\nsuspect Upload", UTF_8);
    suppressions.suppresses(Samples.leak().build());
    assertThat(suppressions.unused()).containsExactly(folder.resolve("known") + ":3: class Gone");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"7f3a9c1e", "fingerprint 7f3a", "class", "class A B", "class a.", "suspect A.b("})
  void reportsASenselessLineByNumber(String line) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("# one\r\nclass A\r\n" + line, UTF_8))
        .withMessageContaining("known:3: " + line + ": expected");
  }

  @Test
  void refusesWhatItCannotRead() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("class A", UTF_16))
        .withMessageContaining("as UTF-8");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("#".repeat(2 << 20), UTF_8))
        .withMessageContaining("at most 1 MiB");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Suppressions.read(List.of(folder)))
        .withMessageContaining("cannot read the suppression file " + folder);
  }
}
