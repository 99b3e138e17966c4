package dev.refscope.blame;

import dev.refscope.finding.Blame;
import dev.refscope.site.Place;
import org.jspecify.annotations.Nullable;

/**
 * Who is to blame for one life.
 *
 * @param suspect null if no application code had the object
 * @param step the blamed step's index in the trail, or -1
 * @param key names the mistake without line numbers
 */
public record Verdict(
    @Nullable Place suspect,
    int step,
    String key,
    String reason,
    String usually,
    String fix,
    boolean guess,
    Through through) {
  /** What the mistake went through, where other code must know. */
  public enum Through {
    NOTHING,
    /** The suspect lost the count to an exception, or may have. */
    EXCEPTION,
    /** The suspect's reference is left from the object's previous life. */
    PREVIOUS_LIFE,
    /** A callback holds the count. */
    CALLBACK
  }

  /** A verdict that rests on no step. Without a suspect it is a guess. */
  public static Verdict of(@Nullable Place suspect, String key, String reason, String fix) {
    return new Verdict(suspect, -1, key, reason, "", fix, suspect == null, Through.NOTHING);
  }

  /** A verdict on one line, with the key that its method and a detail make. */
  static Verdict on(Place suspect, int step, String detail, String reason, String fix) {
    String key = suspect.stableName() + " " + Place.withoutNumbers(detail);
    return new Verdict(suspect, step, key, reason, "", fix, false, Through.NOTHING);
  }

  public Verdict worded(String otherReason, String otherFix) {
    return new Verdict(suspect, step, key, otherReason, usually, otherFix, guess, through);
  }

  Verdict usually(String what) {
    return new Verdict(suspect, step, key, reason, what, fix, guess, through);
  }

  Verdict guess(boolean isGuess) {
    return new Verdict(suspect, step, key, reason, usually, fix, isGuess, through);
  }

  Verdict through(Through what) {
    return new Verdict(suspect, step, key, reason, usually, fix, guess, what);
  }

  Verdict keyed(String other) {
    return new Verdict(suspect, step, other, reason, usually, fix, guess, through);
  }

  public Blame blame() {
    return new Blame(suspect == null ? "unknown" : suspect.toString(), reason, usually, fix, guess);
  }
}
