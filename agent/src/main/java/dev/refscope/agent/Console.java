package dev.refscope.agent;

import dev.refscope.finding.Finding;
import dev.refscope.report.FindingText;
import dev.refscope.report.Words;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the agent says. It writes each message to the file descriptor in one call and holds no lock,
 * because System.err may be replaced by application code that locks, or that uses counted objects.
 */
final class Console {
  private static final int IN_FULL = 20;
  private static final int AT_ALL = 100;

  private final OutputStream out;

  /** Counted apart, so that warnings never crowd out a certain finding. */
  private final Set<String> certain = new HashSet<>();

  private final Set<String> warnings = new HashSet<>();

  Console(OutputStream out) {
    this.out = out;
  }

  static Console standardError() {
    return new Console(new FileOutputStream(FileDescriptor.err));
  }

  void say(String message) {
    write(Words.printable(message), List.of());
  }

  /** Prints a finding the first time that it is seen. Calls must not overlap. */
  void show(Finding finding) {
    Set<String> shown = finding.certain() ? certain : warnings;
    if (shown.size() > AT_ALL || !shown.add(finding.fingerprint())) {
      return;
    }
    if (shown.size() <= IN_FULL) {
      write(FindingText.headline(finding), FindingText.SHORT.details(finding));
    } else if (shown.size() <= AT_ALL) {
      say(FindingText.oneLine(finding));
    } else {
      say(
          "further "
              + (finding.certain() ? "findings" : "warnings")
              + " are not printed; the scan command and a recording (jfr=FILE) have them all");
    }
  }

  private void write(String first, List<String> more) {
    StringBuilder text = new StringBuilder("refscope: ").append(first);
    for (String line : more) {
      text.append(System.lineSeparator()).append(line);
    }
    try {
      out.write(text.append(System.lineSeparator()).toString().getBytes(Charset.defaultCharset()));
    } catch (IOException expected) {
      // With stderr closed there is no one to tell.
    }
  }
}
