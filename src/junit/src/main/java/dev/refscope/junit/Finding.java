package dev.refscope.junit;

import java.util.Map;

/**
 * One bug.
 *
 * @param fingerprint eight hex digits, for a suppression file
 * @param objects how many objects it hit in the code that was checked
 * @param suspect the line to fix, as {@code pkg.Class.method(File.java:12)}, or {@code unknown}
 * @param text all that is known of it, on several lines
 */
public record Finding(
    Kind kind, String fingerprint, String objectClass, long objects, String suspect, String text) {

  /** The kinds of bug that are certain. */
  public enum Kind {
    LEAK,
    RETAIN_CYCLE,
    OVER_RELEASE,
    USE_AFTER_RELEASE,
    POOL_MISUSE
  }

  static Finding read(Map<String, String> fields) {
    return new Finding(
        Kind.valueOf(fields.getOrDefault("kind", "")),
        fields.getOrDefault("fingerprint", ""),
        fields.getOrDefault("objectClass", ""),
        Long.parseLong(fields.getOrDefault("objects", "")),
        fields.getOrDefault("suspect", ""),
        fields.getOrDefault("text", ""));
  }

  @Override
  public String toString() {
    return text;
  }
}
