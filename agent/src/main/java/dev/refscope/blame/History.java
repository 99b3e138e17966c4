package dev.refscope.blame;

import dev.refscope.finding.Moment;
import dev.refscope.ledger.Evidence;
import dev.refscope.ledger.Trail;
import dev.refscope.profile.Rules;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a life's steps as a reader needs them. */
final class History {

  private final List<Moment> moments = new ArrayList<>();

  List<Moment> moments() {
    return moments;
  }

  /** Adds a trail, with the step at this index marked as the suspect, and the frame of any use. */
  void add(Trail trail, int suspect, List<Place> faultStack, @Nullable Place user, String prefix) {
    List<Trail> path = trail.path();
    String thread = "";
    String autoreleasedAt = "";
    for (int at = 0; at < path.size(); at++) {
      Step step = path.get(at).step();
      Step before = at > 0 ? path.get(at - 1).step() : step;
      Step after = at + 1 < path.size() ? path.get(at + 1).step() : step;
      Action action = step.action();
      if (action == Action.THREAD) {
        thread = Steps.threadName(step);
      } else if (action == Action.RETAIN && before.action() == Action.BORN_UNOWNED) {
        moments.set(
            moments.size() - 1,
            new Moment(
                prefix + "born",
                frameOf(path.get(at).stack(), before),
                thread,
                step.change(),
                at == suspect));
      } else if (action.counts() && isCountingCall(before)) {
        moments.add(
            new Moment(
                prefix + Wording.happened(step),
                before.site().place().toString(),
                thread,
                step.change(),
                at - 1 == suspect));
      } else if (action == Action.AUTORELEASE) {
        Step site = before.action() == Action.PASS || !after.hasSite() ? before : after;
        autoreleasedAt = site.hasSite() ? site.site().place().toString() : "";
        moments.add(new Moment(prefix + "autoreleased", autoreleasedAt, thread, 0, at == suspect));
      } else if (action == Action.RELEASE && !autoreleasedAt.isEmpty()) {
        moments.add(
            new Moment(
                prefix + "released by its pool",
                autoreleasedAt,
                thread,
                step.change(),
                at == suspect));
      } else if (!(isCountingCall(step) && after.action().counts())
          && (at == suspect || isTold(step, after))) {
        List<Place> stack = action.isFault() ? faultStack : path.get(at).stack();
        Place caller = action == Action.USE_AFTER_RELEASE ? user : null;
        moments.add(
            new Moment(
                prefix + Wording.happened(step),
                step.hasSite()
                    ? step.site().place().toString()
                    : caller != null ? caller.toString() : frameOf(stack, before),
                thread,
                step.change(),
                at == suspect));
      }
    }
  }

  void add(List<Evidence.Tally> tallies, @Nullable Place suspect) {
    for (Evidence.Tally tally : tallies) {
      Step step = tally.step();
      Step site = step.action().counts() && isCountingCall(tally.before()) ? tally.before() : step;
      if (!isCountingCall(step) && isTold(step, step)) {
        Place place = site.hasSite() ? site.site().place() : null;
        moments.add(
            new Moment(
                Wording.happened(step)
                    + (tally.times() > 1 ? " (" + tally.times() + " times)" : ""),
                place == null ? "" : place.toString(),
                tally.thread(),
                (int)
                    Math.max(
                        Math.min(step.change() * tally.times(), Integer.MAX_VALUE),
                        Integer.MIN_VALUE),
                place != null && place.equals(suspect)));
      }
    }
  }

  /**
   * The site that came just before, if the stack shows that it made this call. Else the first frame
   * below the counting method that is not itself a retain or a release passing the call on.
   */
  private static String frameOf(List<Place> stack, Step before) {
    List<Place> callers = stack.subList(Math.min(1, stack.size()), stack.size());
    if (before.hasSite()
        && callers.contains(before.site().place())
        && before.site().target().contract() == Contract.UNKNOWN) {
      return before.site().place().toString();
    }
    for (Place frame : callers) {
      if (Rules.usualMeaning(frame.method()) == null && !frame.method().equals("safeRelease")) {
        return frame.toString();
      }
    }
    return "";
  }

  private static boolean isCountingCall(Step step) {
    return step.action() == Action.CALL_RETAIN || step.action() == Action.CALL_RELEASE;
  }

  private static boolean isTold(Step step, Step after) {
    return switch (step.action()) {
      case EXIT, VISIT, CONSTRUCTED, CALL_RETAIN, CALL_RELEASE -> false;
      case RETURN -> after.action() != Action.RESULT;
      default -> true;
    };
  }
}
