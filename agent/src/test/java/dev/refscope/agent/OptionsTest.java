package dev.refscope.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  private static Options parse(String text) {
    return Options.parse(text, Path.of(""));
  }

  @Test
  void hasUsefulDefaults() {
    Options options = parse("");
    assertThat(options.interval).isEqualTo(Duration.ofSeconds(5));
    assertThat(options.mayCollect).isTrue();
    assertThat(options.jfr).isNull();
  }

  @Test
  void takesSeveralValuesInEveryWay() {
    Options options = parse(" app = a.b+c ; d ,app=e,, track=x.Y$Z, collect=never,");
    assertThat(options.app).containsExactly("a.b", "c", "d", "e");
    assertThat(options.track).containsExactly("x.Y$Z");
    assertThat(options.mayCollect).isFalse();
  }

  @Test
  void keepsAPlusInTheNameOfAFile(@TempDir Path folder) throws IOException {
    Path plus = Files.createFile(folder.resolve("c++.txt"));
    Path plain = Files.createFile(folder.resolve("plain.txt"));
    assertThat(parse("profile=" + plus + ",profile=" + plain + "+" + plain).profiles)
        .containsExactly(plus, plain, plain);
  }

  @Test
  void putsTheProcessIdInTheRecordingsName() {
    assertThat(parse("jfr=a=%p.jfr").jfr)
        .hasToString("a=" + ProcessHandle.current().pid() + ".jfr");
  }

  @ParameterizedTest
  @CsvSource({"100ms, PT0.1S", "1.5s, PT1.5S", "2m, PT2M", "1 h, PT1H"})
  void readsIntervals(String text, Duration expected) {
    assertThat(parse("interval=" + text).interval).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          intervall=5s | unknown option 'intervall': did you mean 'interval'?
          JFR=a.jfr | did you mean 'jfr'?
          jrf=a.jfr | did you mean 'jfr'?
          verbose=true | unknown option 'verbose': the options are interval, jfr,
          app=com.a,com.b | unknown option 'com.b': put + between several values
          interval=5 | bad option 'interval=5': expected a time
          interval=0s | from 10ms to 24h
          interval=-1s | from 10ms to 24h
          interval=1.2.3s | from 10ms to 24h
          interval=99999999999999999999999h | from 10ms to 24h
          interval=1s,interval=2s | only once
          jfr | bad option 'jfr': it needs a value
          collect=no | expected auto or never
          app=com/acme | expected names such as com.acme
          track=a.B+com.acme.* | bad option 'track=a.B+com.acme.*': it takes no pattern
          profile=missing.txt | there is no file
          """)
  void refusesByName(String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(text))
        .withMessageContaining(message);
  }
}
