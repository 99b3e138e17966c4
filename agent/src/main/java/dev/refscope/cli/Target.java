package dev.refscope.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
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
  private static final int OLDEST_JAVA = 17;

  private final ProcessHandle handle;
  private final LinuxProcess linux;

  private Target(ProcessHandle handle) {
    this.handle = handle;
    this.linux = new LinuxProcess(handle.pid());
  }

  static Target find(String idOrName) {
    long pid = Jvms.find(idOrName);
    Optional<ProcessHandle> handle = ProcessHandle.of(pid);
    if (handle.isEmpty()) {
      throw new IllegalArgumentException("JVM " + pid + " has ended");
    }
    return new Target(handle.get());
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

  /** Runs the agent's entry point in the JVM, and returns when that does. */
  void load(Path jar, String argument) {
    try (PrivateTmp privateTmp = new PrivateTmp()) {
      if (!sees(temporaryFolder())) {
        privateTmp.bridge(linux);
      }
      VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid()));
      try {
        jvm.loadAgent(jar.toString(), argument);
      } catch (AgentLoadException | AgentInitializationException e) {
        // Asked only now, since the answer makes the JVM load its calendars and locales for good.
        String release = jvm.getSystemProperties().getProperty("java.specification.version", "");
        throw failure(
            release.matches("[0-9.]+") && Double.parseDouble(release) < OLDEST_JAVA
                ? "it runs Java " + release + ", and Refscope needs " + OLDEST_JAVA
                : "it would not load the agent: " + oneLine(e));
      } finally {
        jvm.detach();
      }
    } catch (AttachNotSupportedException | IOException e) {
      throw failure(isAlive() ? "it refuses attach: " + oneLine(e) : "it has ended");
    }
  }

  private static String oneLine(Exception e) {
    return String.valueOf(e.getMessage()).strip().replaceAll("\\s+", " ");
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
