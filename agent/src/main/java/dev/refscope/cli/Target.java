package dev.refscope.cli;

import dev.refscope.agent.Reply;
import dev.refscope.agent.Request;
import dev.refscope.agent.Request.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A process that is known to be a JVM, which may have its own user and its own file system. */
final class Target {
  private final ProcessHandle handle;
  private final LinuxProcess linux;

  private Target(ProcessHandle handle) {
    this.handle = handle;
    this.linux = new LinuxProcess(handle.pid());
  }

  static Target find(String idOrName) {
    Main.requireModule("jdk.attach");
    long pid = Jvms.find(idOrName);
    return new Target(
        ProcessHandle.of(pid)
            .orElseThrow(() -> new IllegalArgumentException("JVM " + pid + " has ended")));
  }

  long pid() {
    return handle.pid();
  }

  /** False also once another process has been given the same id. */
  boolean isAlive() {
    return handle.isAlive() && (!LinuxProcess.SUPPORTED || linux.isJvm());
  }

  /** A request that may start the agent. Relative paths mean what they mean to the caller. */
  Request start(Command command, List<String> options) {
    Path here = Path.of("").toAbsolutePath();
    return new Request(command, String.join(",", options), sees(here) ? here.toString() : "", "");
  }

  Reply ask(Request request) {
    try (Exchange exchange = open()) {
      return exchange.send(request);
    } catch (IOException e) {
      throw failure("cannot exchange files with it: " + e);
    }
  }

  /** Every signal to the process passes here first. */
  Exchange open() throws IOException {
    if (!isAlive()) {
      throw failure("it has ended");
    }
    Optional<String> obstacle = LinuxProcess.SUPPORTED ? linux.obstacle() : Optional.empty();
    if (obstacle.isPresent()) {
      throw failure(obstacle.get());
    }
    return new Exchange(this);
  }

  IllegalArgumentException failure(String reason) {
    return new IllegalArgumentException("cannot reach JVM " + pid() + ": " + reason);
  }

  /** On Linux this is where the JVM keeps its attach socket, so it exists and is writable. */
  Path temporaryFolder() {
    return Path.of(LinuxProcess.SUPPORTED ? "/tmp" : System.getProperty("java.io.tmpdir"));
  }

  /** Prefers the plain path, which outlives the JVM. */
  Path outside(Path inside) {
    return sees(inside) ? inside : linux.outside(inside);
  }

  /** Whether this absolute path is the same file to the JVM. */
  boolean sees(Path path) {
    try {
      return Files.isSameFile(path, linux.outside(path));
    } catch (IOException e) {
      return false;
    }
  }

  int user() {
    return linux.user();
  }

  boolean isAnotherUsers() {
    return user() != LinuxProcess.current().user();
  }
}
