package dev.refscope.suppress;

import dev.refscope.finding.Finding;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One entry of a suppression file. */
public final class Suppression {
  private static final Pattern ENTRY =
      Pattern.compile("(fingerprint|class|suspect)[ :=]+(.+)", Pattern.CASE_INSENSITIVE);
  private static final Pattern FINGERPRINT = Pattern.compile("\\[?(\\p{XDigit}{8})]?");
  private static final String NAME = "[\\p{L}\\p{M}\\p{N}_$*][\\p{L}\\p{M}\\p{N}_$*.<>-]*(?<!\\.)";
  private static final Pattern CLASS = Pattern.compile(NAME);
  private static final Pattern SUSPECT = Pattern.compile(NAME + "(\\([^()]+\\))?");

  private final String description;
  private final Predicate<Finding> test;

  private Suppression(String description, Predicate<Finding> test) {
    this.description = description;
    this.test = test;
  }

  /** Parses a line that has neither a comment nor stray spaces left. */
  static Suppression parse(Path file, int line, String text) {
    String description = file + ":" + line + ": " + text;
    Matcher entry = ENTRY.matcher(text);
    if (!entry.matches()) {
      throw senseless(description, "'fingerprint HEX', 'class NAME' or 'suspect NAME'");
    }
    String value = entry.group(2);
    return new Suppression(
        description,
        switch (entry.group(1).toLowerCase(Locale.ROOT)) {
          case "fingerprint" -> byFingerprint(description, value);
          case "class" -> byClass(description, value);
          default -> bySuspect(description, value);
        });
  }

  private static Predicate<Finding> byFingerprint(String description, String value) {
    Matcher digits = FINGERPRINT.matcher(value);
    if (!digits.matches()) {
      throw senseless(description, "eight hex digits, such as 7f3a9c1e");
    }
    String fingerprint = digits.group(1);
    return finding -> finding.fingerprint().equalsIgnoreCase(fingerprint);
  }

  private static Predicate<Finding> byClass(String description, String value) {
    if (!CLASS.matcher(value).matches()) {
      throw senseless(description, "one class name, such as com.acme.Download or com.acme.*");
    }
    Pattern pattern = Pattern.compile(regex(value));
    return finding -> pattern.matcher(finding.objectClass()).matches();
  }

  private static Predicate<Finding> bySuspect(String description, String value) {
    if (!SUSPECT.matcher(value).matches()) {
      throw senseless(description, "one class or method, such as com.acme.Download.start");
    }
    String methodAndLine = "(\\.[^.(]+)?(\\(.*\\))?";
    Pattern pattern = Pattern.compile(regex(value) + methodAndLine);
    return finding -> pattern.matcher(finding.blame().suspect()).matches();
  }

  /** A name may leave out its package, as the console does, and a star stands for any text. */
  private static String regex(String name) {
    return Arrays.stream(name.split("\\*+", -1))
        .map(Pattern::quote)
        .collect(Collectors.joining(".*", "([^(]*\\.)?", ""));
  }

  private static IllegalArgumentException senseless(String description, String expected) {
    return new IllegalArgumentException(description + ": expected " + expected);
  }

  public boolean matches(Finding finding) {
    return test.test(finding);
  }

  /** {@code FILE:LINE: ENTRY}. */
  @Override
  public String toString() {
    return description;
  }
}
