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
 * @param byException whether the suspect lost the count to an exception, or may have
 */
public record Verdict(
    @Nullable Place suspect,
    int step,
    String key,
    String reason,
    String usually,
    String fix,
    boolean guess,
    boolean byException) {

  /** A verdict on one line, with the key that its method and a detail make. */
  static Verdict on(Place suspect, int step, String detail, String reason, String fix) {
    return new Verdict(
        suspect,
        step,
        suspect.stableName() + " " + Place.withoutNumbers(detail),
        reason,
        "",
        fix,
        false,
        false);
  }

  Verdict usually(String what) {
    return new Verdict(suspect, step, key, reason, what, fix, guess, byException);
  }

  Verdict guess(boolean isGuess) {
    return new Verdict(suspect, step, key, reason, usually, fix, isGuess, byException);
  }

  Verdict byException(boolean thrown) {
    return new Verdict(suspect, step, key, reason, usually, fix, guess, thrown);
  }

  Verdict keyed(String other) {
    return new Verdict(suspect, step, other, reason, usually, fix, guess, byException);
  }

  public Blame blame() {
    return new Blame(suspect == null ? "unknown" : suspect.toString(), reason, usually, fix, guess);
  }
}
