package dev.refscope.blame;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Lost steps and unusual code make any order of steps possible, and the rules must end on all. */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RandomLivesTest {
  private static final int LIVES = 3000;
  private static final List<String> METHODS = List.of("a", "b", "c");
  private static final List<String> STEPS =
      List.of(
          "enter",
          "enter TAKES",
          "enter LENDS",
          "exit",
          "thrown",
          "retain",
          "release",
          "release from .f",
          "pass %s",
          "pass %s from .f",
          "pass %s TAKES",
          "pass add KEEPS",
          "capture %s",
          "capture %s TAKES",
          "result %s",
          "result poll from .f TAKES",
          "result get from .f KEEPS",
          "return",
          "store .f",
          "store .f KEEPS",
          "declined add",
          "drop .f",
          "visit .f",
          "let_go .g");

  private final Random random = new Random(1);

  @Test
  void aLeakIsBlamedOnALineOfTheLife() {
    List<Verdict> verdicts =
        Stream.generate(() -> script().leak("born, " + steps()))
            .limit(LIVES)
            .filter(Objects::nonNull)
            .toList();

    assertThat(verdicts).hasSizeGreaterThan(LIVES / 3).allMatch(this::namesAMethod);
  }

  @Test
  void soIsAFault() {
    List<Verdict> verdicts =
        Stream.generate(() -> script().fault(faultyLife(), "born, " + steps() + ", death"))
            .limit(LIVES)
            .filter(Objects::nonNull)
            .toList();

    assertThat(verdicts).hasSizeGreaterThan(LIVES / 3).allMatch(this::namesAMethod);
  }

  private boolean namesAMethod(Verdict verdict) {
    return METHODS.contains(verdict.suspect().method()) && !verdict.reason().isBlank();
  }

  private Script script() {
    return random.nextBoolean()
        ? new Script()
        : new Script().healthy("born, " + steps() + ", death");
  }

  private String faultyLife() {
    String fault = random.nextBoolean() ? "release, over_release" : "use_after_release";
    return String.join(", ", "born", steps(), "release, death", steps(), fault);
  }

  private String steps() {
    return Stream.generate(this::step)
        .limit(1 + random.nextInt(8))
        .collect(Collectors.joining(", "));
  }

  private String step() {
    return random.nextInt(8) == 0
        ? any(List.of("retain", "release", "@one", "@other"))
        : any(METHODS) + ":" + (1 + random.nextInt(2)) + " " + any(STEPS).formatted(any(METHODS));
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
