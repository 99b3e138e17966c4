package dev.refscope.blame;

import dev.refscope.site.Action;
import dev.refscope.site.Site;
import dev.refscope.site.Step;

/** The words for steps. */
final class Wording {
  static final String LAST_TO_GET =
      "was the last to get the object, and neither released it nor handed it on";

  private Wording() {}

  /** {@code Class.field} for {@code pkg/Class.field}. */
  static String field(String qualified) {
    return qualified.substring(qualified.lastIndexOf('/') + 1);
  }

  /** The field that a holder was in, or else the call that gave it up. */
  static String placeOfHolder(Site site) {
    return site.source().field().isEmpty() ? site.target().label() : field(site.source().field());
  }

  /** What happened to the object, as in "released" at some line. */
  static String spent(Step step) {
    return step.action() == Action.CALL_RELEASE ? "released" : happened(step);
  }

  /** What the method did, to be followed by "the object". */
  static String spends(Step step, boolean isRelease) {
    return isRelease
        ? "released"
        : "gave " + (step.action() == Action.CAPTURE ? "a callback" : step.site().target().label());
  }

  static String happened(Step step) {
    String target = step.hasSite() ? step.site().target().label() : "";
    String times = step.amount() > 1 ? " " + step.amount() + " counts" : "";
    return switch (step.action()) {
      case BORN, BORN_UNOWNED -> "born";
      case ADOPTED -> "first seen";
      case CONSTRUCTED -> "constructed";
      case RETAIN, CALL_RETAIN -> "retained" + times;
      case RELEASE, CALL_RELEASE -> "released" + times;
      case RETAIN_WEAK -> "retained weakly";
      case RELEASE_WEAK -> "released weakly";
      case HANDLE_RETAIN -> "retained by a pointer";
      case HANDLE_RELEASE -> "released by a pointer";
      case UNDO -> "kept its count all the same";
      case AUTORELEASE -> "autoreleased";
      case IMMORTAL -> "made immortal";
      case DEATH -> "freed";
      case OVER_RELEASE -> "over-released";
      case USE_AFTER_RELEASE -> "used after release";
      case THREAD -> "moved";
      case ENTER -> "received";
      case EXIT -> "method returned";
      case THROWN -> "method threw";
      case PASS -> "passed to " + target;
      case CAPTURE -> "captured by a lambda";
      case RESULT -> "obtained from " + target;
      case NEW -> "made by " + target;
      case RETURN -> "returned";
      case STORE -> "stored in " + target;
      case DROP -> "dropped from " + field(step.site().source().field());
      case DECLINED -> "declined by " + target;
      case VISIT -> "left in " + target;
      case LET_GO -> "let go with its holder, from " + placeOfHolder(step.site());
    };
  }
}
