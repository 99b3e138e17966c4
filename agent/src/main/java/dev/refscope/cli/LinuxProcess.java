package dev.refscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;

/**
 * What /proc says of a process. Whatever cannot be read there counts as absent. Streams and regular
 * expressions would slow an attach.
 */
record LinuxProcess(long pid) {
  static final boolean SUPPORTED = Files.exists(Path.of("/proc/self/status"));

  private static final long SIGQUIT_BIT = 1 << 2;
  private static final int ROOT = 0;

  static LinuxProcess current() {
    return new LinuxProcess(ProcessHandle.current().pid());
  }

  /** Only a running HotSpot has this thread, whatever its program is called. */
  boolean isJvm() {
    return status("Tgid").equals(List.of(Long.toString(pid))) && hasThread("VM Thread\n");
  }

  boolean hasAgent() {
    return hasThread("refscope");
  }

  /** Why an attach would fail, hang or do harm. Attaching sends SIGQUIT unless the JVM listens. */
  Optional<String> obstacle() {
    if (status("State").contains("(stopped)")) {
      return Optional.of("it is stopped; let it continue first");
    }
    if (current().user() != ROOT && current().user() != user()) {
      return Optional.of("it belongs to another user; run this command as that user or as root");
    }
    if (arguments().contains("-XX:+DisableAttachMechanism")) {
      return Optional.of("it refuses attach (-XX:+DisableAttachMechanism)");
    }
    boolean listens = Files.exists(outside(socket()));
    List<String> caught = status("SigCgt");
    boolean catchesQuit =
        !caught.isEmpty() && (Long.parseUnsignedLong(caught.get(0), 16) & SIGQUIT_BIT) != 0;
    return listens || catchesQuit
        ? Optional.empty()
        : Optional.of("it is not listening, and the signal that wakes a JVM would end this one");
  }

  /** The id that the process has in its own namespace. */
  long ownId() {
    List<String> ids = status("NSpid");
    return ids.isEmpty() ? pid : Long.parseLong(ids.get(ids.size() - 1));
  }

  /** Where a JVM listens for attach, as it sees the path itself. */
  Path socket() {
    return Path.of("/tmp/.java_pid" + ownId());
  }

  Path workingDirectory() {
    return folder().resolve("cwd");
  }

  /** The effective user id. */
  int user() {
    List<String> ids = status("Uid");
    return ids.size() < 2 ? -1 : Integer.parseUnsignedInt(ids.get(1));
  }

  /** The path that reaches, from here, what the process knows by this absolute path. */
  Path outside(Path inside) {
    Path root = folder().resolve("root");
    return Files.exists(root) ? Path.of(root + inside.toString()) : inside;
  }

  List<String> arguments() {
    return List.of(read(folder().resolve("cmdline")).split("\0", -1));
  }

  private boolean hasThread(String prefix) {
    File[] tasks = folder().resolve("task").toFile().listFiles();
    for (File task : tasks == null ? new File[0] : tasks) {
      if (read(task.toPath().resolve("comm")).startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private List<String> status(String field) {
    List<String> words = new ArrayList<>();
    for (String line : read(folder().resolve("status")).split("\n", -1)) {
      if (line.startsWith(field + ":")) {
        StringTokenizer all = new StringTokenizer(line.substring(field.length() + 1));
        while (all.hasMoreTokens()) {
          words.add(all.nextToken());
        }
      }
    }
    return words;
  }

  private Path folder() {
    return Path.of("/proc", Long.toString(pid));
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException gone) {
      return "";
    }
  }
}
