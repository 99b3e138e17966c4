package dev.refscope.blame;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LeakRulesTest {
  private final Script script = new Script();

  @Test
  void blamesTheOwnerAndNotTheLastBorrower() {
    assertBlames(
        "handle:1",
        "never released",
        script.leak(
            "born, handle:1 result read, handle:2 pass check, check:10 enter, check:11 exit"));
  }

  @Test
  void blamesTheReturnOfAHandlerThatWasGivenTheCount() {
    Verdict verdict =
        script
            .healthy(
                "born, meter:1 enter TAKES, meter:2 pass fire TAKES, gate:10 enter TAKES, gate:12 release, death")
            .leak(
                "born, meter:1 enter TAKES, meter:2 pass fire TAKES, gate:10 enter TAKES, gate:14 exit, meter:3 exit");

    assertBlames("gate:14", "left here", verdict);
    assertThat(verdict.usually()).startsWith("released at").endsWith("gate(Program.java:12)");
  }

  @Test
  void pairsACountWithItsSiteAcrossAnotherThreadsSteps() {
    assertBlames(
        "index:10",
        "retained the object",
        script.leak(
            """
            @main, born, main:1 new, @indexer, index:10 retain..., @main, archive:20 retain...
            @indexer, retain, @main, retain, archive:21 release, main:2 release
            """));
  }

  @Test
  void blamesTheOddRetainAmongPairedOnes() {
    String scan = "main:2 pass scan, scan:10 enter, scan:11 retain, scan:12 release, scan:13 exit,";

    Verdict verdict =
        script.leak(
            "born, main:1 new,"
                + scan
                + "main:3 pass export, export:20 enter, export:21 retain, export:20 thrown,"
                + scan
                + "main:4 release");

    assertBlames("export:21", "exception", verdict);
  }

  @Test
  void givesANewObjectToItsFirstReceiverThoughACalleeFilledItBefore() {
    assertBlames(
        "decode:1",
        "never released",
        script.leak("born, fill:10 enter, fill:11 exit, decode:1 result read"));
  }

  @Test
  void blamesTheStoreThatOverwritesAField() {
    assertBlames(
        "reset:20",
        "overwrote",
        script
            .code("close:30 release from .last")
            .leak("born, keep:1 new, keep:2 store .last, reset:20 drop .last"));
  }

  @Test
  void blamesTheCloseThatRanAndSkippedItsField() {
    assertBlames(
        "close:30",
        "left the count",
        script
            .code("close:32 release from .last")
            .leak("born, keep:1 new, keep:2 store .last, close:30 visit .last"));
  }

  @Test
  void blamesTheCaptureOfACallbackThatNeverRan() {
    assertBlames(
        "submit:2",
        "never ran",
        script
            .code("task:10 enter, task:11 release")
            .leak("born, submit:1 new, submit:2 capture task"));
  }

  @Test
  void blamesARetainThatDoubledACountWhichWasBeingHandedOn() {
    Verdict verdict =
        script.leak(
            "born, write:1 enter TAKES, write:2 pass encode, encode:10 enter LENDS, encode:11 retain, encode:11 pass add KEEPS, encode:12 exit, write:3 exit, release");

    assertBlames("encode:11", "retained the object to hand it on", verdict);
  }

  @Test
  void blamesTheCallerWhenACalleeDeclinesAsItDoesInHealthyLives() {
    String declined = "born, send:1 new, send:2 pass offer, offer:10 enter, offer:13 exit";

    assertBlames(
        "send:2",
        "did not take it",
        script
            .code("offer:11 release")
            .healthy(declined + ", send:4 release, death")
            .leak(declined));
  }

  @Test
  void blamesACalleeThatConsumesInHealthyLives() {
    String passed = "born, route:1 new, route:2 pass accept,";

    assertBlames(
        "drop:21",
        "last to get",
        script
            .healthy(passed + "store:10 enter, store:11 release, death")
            .leak(passed + "drop:20 enter, drop:21 exit"));
  }

  @Test
  void doesNotBlameAFieldThatTheCountHasLeft() {
    assertBlames(
        "read:22",
        "was given the object",
        script
            .code("close:30 release from .current")
            .leak(
                """
                born, join:1 new, join:2 store .current, join:3 visit .current
                join:4 pass add from .current KEEPS, join:5 drop .current
                fire:10 result get KEEPS, fire:11 pass read TAKES, read:21 enter TAKES, read:22 exit
                """));
  }

  @Test
  void blamesACleanUpThatPassesOverTheObject() {
    assertBlames(
        "cleanAll:10",
        "did not release it",
        script.leak("born, make:1 new, make:2 pass add KEEPS, cleanAll:10 result next KEEPS"));
  }

  @Test
  void blamesTheCloserThatVisitsAnIndexOfTheObject() {
    assertBlames(
        "destroy:10",
        "ran, but left",
        script.leak(
            """
            born, add:1 new, add:2 store .byName KEEPS, add:3 store .inOrder KEEPS
            destroy:10 visit .inOrder, cleanFiles:20 visit .inOrder
            """));
  }

  @Test
  void namesOneMistakeAlikeWhereverItsLinesMove() {
    Verdict one = script.leak("born, handle:1 result read");
    Verdict moved = script.leak("born, handle:7 result read");

    assertThat(moved.key()).isEqualTo(one.key());
    assertThat(script.leak("born, other:1 result read").key()).isNotEqualTo(one.key());
  }

  static void assertBlames(String line, String reason, Verdict verdict) {
    assertThat(verdict.suspect().method() + ":" + verdict.suspect().line())
        .as(verdict.reason())
        .isEqualTo(line);
    assertThat(verdict.reason()).contains(reason);
  }
}
