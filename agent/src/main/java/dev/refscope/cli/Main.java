package dev.refscope.cli;

import dev.refscope.report.Report;
import java.io.IOException;
import java.util.List;

/** The command line. An {@link IllegalArgumentException} anywhere below is a line for the user. */
public final class Main {
  static final int CLEAN = 0;
  static final int FOUND = 1;
  static final int ERROR = 2;

  private Main() {}

  public static void main(String[] arguments) {
    int status;
    try {
      List<String> words = List.of(arguments);
      status =
          isPlainAttach(words)
              ? new AttachCommand(words.get(1), words.subList(2, words.size())).call()
              : Parser.execute(arguments);
    } catch (IOException | RuntimeException | Error e) {
      // The JVM's own status for an uncaught error would read as a finding.
      status = failed(e);
    }
    System.exit(status);
  }

  /**
   * Whether this is an attach with no flag, which leaves nothing to parse. It is the command that a
   * busy machine waits for, and loading the parser would double its work.
   */
  private static boolean isPlainAttach(List<String> words) {
    for (String word : words) {
      if (word.startsWith("-")) {
        return false;
      }
    }
    return words.size() > 1 && words.get(0).equals(AttachCommand.NAME);
  }

  static int status(Report report) {
    return report.certainFindings() > 0 ? FOUND : CLEAN;
  }

  static void requireModule(String name) {
    if (ModuleLayer.boot().findModule(name).isEmpty()) {
      throw new IllegalArgumentException(
          "this command needs a Java runtime with the module " + name + ", such as a JDK");
    }
  }

  static int failed(Throwable e) {
    Terminal.progress(e instanceof IllegalArgumentException ? "" + e.getMessage() : "failed: " + e);
    return ERROR;
  }
}
