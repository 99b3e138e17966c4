package dev.refscope.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running process. Its output goes to files, so it never blocks; closing kills it. */
public final class Fork implements AutoCloseable {
  public static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Process process;
  private final Path out;
  private final Path err;

  private Fork(Path folder, List<String> command) throws IOException {
    Path logs = Build.scratch("output");
    out = logs.resolve("out.txt");
    err = logs.resolve("err.txt");
    process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
  }

  public static Fork start(Path folder, List<String> command) {
    try {
      return new Fork(folder, command);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a command to its end. */
  public static Outcome run(Path folder, List<String> command) {
    try (Fork fork = start(folder, command)) {
      return fork.awaitExit();
    }
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Standard output so far, then standard error. */
  public String output() {
    return read(out) + read(err);
  }

  /** Writes a line to standard input. */
  public void send(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(output(), e);
    }
  }

  public MatchResult awaitOutput(String regex) {
    return awaitOutput(regex, PATIENCE);
  }

  /** Waits for the first match on either stream. */
  public MatchResult awaitOutput(String regex, Duration timeout) {
    Pattern pattern = Pattern.compile(regex, Pattern.MULTILINE);
    Instant deadline = Instant.now().plus(timeout);
    boolean ended;
    do {
      ended = endsWithin(POLL);
      Matcher matcher = pattern.matcher(output());
      if (matcher.find()) {
        return matcher.toMatchResult();
      }
    } while (!ended && Instant.now().isBefore(deadline));
    String when = ended ? "before the process ended" : "within " + timeout;
    throw new AssertionError("nothing matched " + regex + " " + when + "\n" + output());
  }

  public Outcome awaitExit() {
    return awaitExit(PATIENCE);
  }

  public Outcome awaitExit(Duration timeout) {
    if (!endsWithin(timeout)) {
      throw new AssertionError("the process did not end within " + timeout + "\n" + output());
    }
    return new Outcome(process.exitValue(), read(out), read(err));
  }

  /** Asks the process to end, as SIGTERM does, and waits for it. */
  public Outcome terminate() {
    process.destroy();
    return awaitExit();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private boolean endsWithin(Duration timeout) {
    try {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("interrupted\n" + output(), e);
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
