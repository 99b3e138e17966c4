package dev.refscope.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.RefCounted;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Program;
import java.io.IOException;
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
      PAGES.add(PAGES.remove());
    }

    /** Adds until a line comes in, and then goes on in the given way. */
    public static void main(String[] args) throws IOException, InterruptedException {
      while (System.in.available() == 0) {
        add();
        Thread.sleep(2);
      }
      for (int round = 0; round < 400; round++) {
        switch (args[0]) {
          case "replaced" -> replace();
          case "read" -> read();
          default -> {}
        }
        Thread.sleep(8);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"replaced, no findings", "read, no findings", "untouched, 1 growth warning"})
  void aWarningStaysInTheTotalsOnlyIfTheObjectsLieUnused(String use, String totals) {
    Jvm jvm = Jvm.on(Jdk.current()).agent("interval=50ms");

    try (Fork fork = jvm.start(Program.of(Pile.class), use)) {
      fork.awaitOutput("pile up");
      fork.send("enough");

      assertThat(fork.awaitExit().succeeded().err()).contains(totals);
    }
  }
}
