package dev.refscope.junit;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A failed check. Its stack trace is the suspects, so that a click leads to the line to fix. */
public final class LeakError extends AssertionError {
  private static final long serialVersionUID = 1;
  private static final Pattern FRAME = Pattern.compile("(.+)\\.([^.]+)\\((.+):(\\d+)\\)");

  LeakError(List<Finding> findings) {
    super(text(findings));
    setStackTrace(
        findings.stream()
            .map(finding -> FRAME.matcher(finding.suspect()))
            .filter(Matcher::matches)
            .map(LeakError::frame)
            .toArray(StackTraceElement[]::new));
  }

  private static String text(List<Finding> findings) {
    return findings.stream().map(Finding::text).collect(Collectors.joining(System.lineSeparator()));
  }

  private static StackTraceElement frame(Matcher suspect) {
    return new StackTraceElement(
        suspect.group(1), suspect.group(2), suspect.group(3), Integer.parseInt(suspect.group(4)));
  }
}
