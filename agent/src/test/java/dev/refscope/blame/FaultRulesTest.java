package dev.refscope.blame;

import static dev.refscope.blame.LeakRulesTest.assertBlames;

import org.junit.jupiter.api.Test;

class FaultRulesTest {
  private final Script script = new Script();

  @Test
  void blamesTheReleaseOfWhatAFrameworkOnlyLent() {
    assertBlames(
        "read:11",
        "only lent",
        script.fault(
            "born, main:1 new, main:2 pass write TAKES, read:10 enter LENDS, read:11 release, death, read:12 exit, release, over_release",
            ""));
  }

  @Test
  void blamesAReleaseThatLeavesTheObjectInItsList() {
    assertBlames(
        "check:11",
        "left it in its collection",
        script.fault(
            """
            born, join:1 new, join:2 pass add KEEPS
            check:10 result get KEEPS, check:11 release, death
            fire:20 result get KEEPS, fire:21 pass read TAKES, release, over_release
            """,
            ""));
  }

  @Test
  void blamesAReleaseBeforeAHandOff() {
    assertBlames(
        "encode:2",
        "handed it on all the same",
        script.fault(
            """
            born, encode:1 new, encode:2 release, death, encode:3 pass add KEEPS
            write:10 result get KEEPS, write:11 pass send TAKES, use_after_release
            """,
            ""));
  }

  @Test
  void blamesABorrowerThatOutstaysTheHolder() {
    assertBlames(
        "send:11",
        "borrowed the object",
        script.fault(
            """
            born, make:1 new, make:2 store .data, data:5 return from .data, send:11 result data
            deallocate:20 release from .data, death, send:12 pass copy, use_after_release
            """,
            ""));
  }

  @Test
  void blamesTheSecondGiftOfOneCount() {
    assertBlames(
        "fan:3",
        "already parted",
        script.fault(
            "born, fan:1 new, fan:2 pass write TAKES, fan:3 pass write TAKES, release, death, release, over_release",
            ""));
  }

  @Test
  void blamesTheReleaseThatNoHealthyLifeHas() {
    String start = "born, main:1 new, main:2 pass log, log:10 enter,";

    Verdict verdict =
        script
            .healthy(start + "log:13 exit, main:3 release, death")
            .fault(start + "log:11 release, death, log:13 exit, main:3 release, over_release", "");

    assertBlames("log:11", "no healthy life", verdict);
  }

  @Test
  void blamesTheCallerWhenTheCalleeAlwaysConsumes() {
    String life =
        "born, main:1 new, main:2 pass send, send:10 enter, send:11 release, death, send:12 exit";

    assertBlames(
        "main:5",
        "no healthy life",
        script.healthy(life).fault(life + ", main:5 release, over_release", ""));
  }

  @Test
  void blamesTheReleaseThatLeftItsFieldSet() {
    assertBlames(
        "fail:10",
        "kept it in its field",
        script.fault(
            "born, open:1 new, open:2 store .head, fail:10 release from .head, death, close:20 release from .head, over_release",
            ""));
  }

  @Test
  void blamesAReferenceLeftFromThePreviousLife() {
    Verdict verdict =
        script.fault(
            "born, next:1 new, close:20 release from .head, death, next:2 release, over_release",
            "born, open:10 new, open:11 store .head, fail:15 release from .head, death");

    assertBlames("close:20", "previous life", verdict);
  }

  @Test
  void blamesAMethodWhoseNamePromisesACountThatItDidNotTake() {
    assertBlames(
        "retainedView:10",
        "promises",
        script.fault(
            "born, retainedView:10 return from .inner, use:1 result retainedView, use:2 release, death, release, over_release",
            ""));
  }

  @Test
  void blamesKeepingALoanWithoutRetainingIt() {
    assertBlames(
        "read:11",
        "without a count",
        script.fault(
            "born, read:10 enter LENDS, read:11 store .last, read:12 exit, release, death, use_after_release",
            ""));
  }
}
