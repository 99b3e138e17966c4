package dev.refscope.cli;

import dev.refscope.report.ReportText;
import dev.refscope.report.Words;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import picocli.CommandLine.Help.Ansi;

/** Results go to stdout, and everything else to stderr. */
final class Terminal {
  /** Unlike System.out, this tells of a full disk. */
  private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

  private Terminal() {}

  static void progress(String message) {
    System.err.println("refscope: " + Words.printable(message));
  }

  /** Renders in colour if stdout is a terminal. */
  static ReportText text() {
    return new ReportText(Ansi.AUTO.enabled());
  }

  static void print(List<String> lines) {
    lines.forEach(line -> print(line + System.lineSeparator()));
  }

  static void print(String text) {
    print(text, Charset.defaultCharset());
  }

  static void print(String text, Charset charset) {
    try {
      OUT.write(text.getBytes(charset));
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot write the result: " + e.getMessage(), e);
    }
  }
}
