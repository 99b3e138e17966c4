package dev.refscope.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.RefCounted;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Program;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What becomes of a growth warning when the pile stops rising. */
class GrowthIT {
  public static final class Pile {
    private static final Queue<Page> PAGES = new ArrayDeque<>();

    @RefCounted
    static final class Page {
      private int count = 1;

      void retain() {
        count++;
      }

      void release() {
        count--;
      }
    }

    static void add() {
      PAGES.add(new Page());
    }

    static void replace() {
      PAGES.remove().release();
      add();
    }

    static void read() {
      PAGES.element().retain();
      PAGES.element().release();
    }

    static void repeat(Runnable work) throws InterruptedException {
      for (Instant end = Instant.now().plusSeconds(3); Instant.now().isBefore(end); ) {
        work.run();
        Thread.sleep(2);
      }
    }

    public static void main(String[] args) throws InterruptedException {
      repeat(Pile::add);
      repeat(
          switch (args[0]) {
            case "replaced" -> Pile::replace;
            case "read" -> Pile::read;
            default -> () -> {};
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"replaced, false", "read, false", "untouched, true"})
  void aWarningStaysInTheTotalsOnlyIfTheObjectsLieUnused(String use, boolean stays) {
    Jvm jvm = Jvm.on(Jdk.current()).agent("interval=100ms");

    String console = jvm.run(Program.of(Pile.class), use).succeeded().err();

    assertThat(console).contains("pile up");
    assertThat(console.contains("1 growth warning")).isEqualTo(stays);
  }
}
