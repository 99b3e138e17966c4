package dev.refscope.profile;

/**
 * Where a line of a profile stands.
 *
 * @param profile the user's file, or the name of a built-in profile
 */
public record Origin(String profile, int line, boolean builtIn) {
  /** A complaint about the line. In a built-in profile, it is the library that differs. */
  public String complaint(String what) {
    return builtIn
        ? "this version does not fit the built-in "
            + profile
            + ".profile, line "
            + line
            + ": "
            + what
        : "profile " + profile + ", line " + line + ": " + what;
  }
}
