package bench.programs;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** A program's side of the talk with the runner: one line out, one line in. */
public final class Conversation {
  /** Marks the lines that are for the runner. */
  public static final String PREFIX = "reached ";

  private static final BufferedReader RUNNER =
      new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

  private Conversation() {}

  /** Gives the runner a number, and waits until it says to go on. */
  static void pause(long value) throws IOException {
    System.out.println(PREFIX + value);
    RUNNER.readLine();
  }

  static void exit() throws IOException {
    ExitRecording.start();
    System.exit(0);
  }
}
