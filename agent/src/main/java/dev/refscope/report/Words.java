package dev.refscope.report;

import dev.refscope.finding.Finding;
import java.time.Duration;
import java.util.regex.Pattern;

/** The wording of names and numbers that all formats share. */
public final class Words {
  private Words() {}

  /** Compiled on first use, which is after start-up. */
  private static final class Packages {
    static final Pattern BEFORE_CLASS =
        Pattern.compile("(?<![\\w$.(])(?:[a-z_][a-z0-9_]*\\.)++(?=\\p{Lu})");
  }

  /** The text with every control or invisible character written as a Java and JSON escape. */
  public static String printable(String text) {
    StringBuilder result = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            result.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        default -> result.append(c);
      }
    }
    return result.toString();
  }

  /** The text without the packages of the class names in it. */
  static String brief(String text) {
    return Packages.BEFORE_CLASS.matcher(text).replaceAll("");
  }

  static String clipped(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 3)) + "...";
  }

  /** Such as "leak" or "leaked retain cycle". */
  static String kind(Finding finding) {
    return switch (finding.kind()) {
      case LEAK -> "leak";
      case RETAIN_CYCLE -> finding.certain() ? "leaked retain cycle" : "retain cycle";
      case OVER_RELEASE -> "over-release";
      case USE_AFTER_RELEASE -> "use after release";
      case POOL_MISUSE -> "pool misuse";
      case GROWTH -> "growth";
    };
  }

  /** Such as "3 x Download, 12 KiB". */
  static String extent(Finding finding) {
    return number(finding.objects())
        + " x "
        + brief(finding.objectClass())
        + (finding.bytes() > 0 ? ", " + bytes(finding.bytes()) : "");
  }

  static String change(int change) {
    return change == 0 ? "" : (change > 0 ? "+" : "") + change;
  }

  static String number(long number) {
    return number < 1000
        ? Long.toString(number)
        : number(number / 1000) + "," + Long.toString(1000 + number % 1000).substring(1);
  }

  /** Such as "1 leak" or "2 leaks". */
  public static String count(long number, String noun) {
    String plural = noun.contains(" after ") ? noun.replace(" after ", "s after ") : noun + "s";
    return number(number) + " " + (number == 1 ? noun : plural);
  }

  static String time(Duration time) {
    if (time.toSeconds() < 10) {
      return number(time.toMillis()) + " ms";
    }
    if (time.toMinutes() < 5) {
      return time.toSeconds() + " s";
    }
    return time.toHours() < 5 ? time.toMinutes() + " min" : number(time.toHours()) + " h";
  }

  static String bytes(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    long tenths = Math.round(10.0 * bytes / (1L << (10 * power)));
    return tenths / 10
        + (tenths % 10 == 0 ? " " : "." + tenths % 10 + " ")
        + "KMGTPE".charAt(power - 1)
        + "iB";
  }
}
