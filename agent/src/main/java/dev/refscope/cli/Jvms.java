package dev.refscope.cli;

import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the JVMs of this machine without touching them. */
final class Jvms {
  private static final Set<String> TAKE_A_VALUE =
      Set.of(
          "-cp",
          "-classpath",
          "--class-path",
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-opens",
          "--add-exports",
          "--add-reads",
          "--patch-module",
          "--enable-native-access",
          "--source");

  /** A JVM and its main class or jar. */
  record Jvm(long pid, String main) {
    boolean isCalled(String name) {
      String shortName =
          main.substring(Math.max(main.lastIndexOf('/'), main.lastIndexOf('\\')) + 1);
      return main.equals(name)
          || shortName.equals(name)
          || (main.endsWith(".jar") ? shortName.equals(name + ".jar") : main.endsWith("." + name));
    }
  }

  private Jvms() {}

  /** Every JVM but this one. */
  static List<Jvm> all() {
    Map<String, String> published =
        VirtualMachine.list().stream()
            .collect(
                Collectors.toMap(
                    VirtualMachineDescriptor::id,
                    jvm -> jvm.displayName().split(" ", 2)[0],
                    (a, b) -> a));
    return ProcessHandle.allProcesses()
        .map(ProcessHandle::pid)
        .filter(pid -> pid != ProcessHandle.current().pid())
        .filter(pid -> isJvm(pid, published.keySet()))
        .map(pid -> new Jvm(pid, main(pid, published.getOrDefault(pid.toString(), ""))))
        .sorted(Comparator.comparingLong(Jvm::pid))
        .toList();
  }

  private static boolean isJvm(long pid, Set<String> published) {
    return LinuxProcess.SUPPORTED
        ? new LinuxProcess(pid).isJvm()
        : published.contains(Long.toString(pid));
  }

  /** A JVM in a container, or without performance data, may publish no name. */
  private static String main(long pid, String published) {
    if (!published.isEmpty()) {
      return published;
    }
    List<String> arguments = new LinuxProcess(pid).arguments();
    for (int i = 1; i < arguments.size(); i++) {
      String argument = arguments.get(i);
      if (argument.matches("[^-@].*") && !TAKE_A_VALUE.contains(arguments.get(i - 1))) {
        return argument;
      }
    }
    return "(unknown)";
  }

  /** The id of the one JVM that has this id or name. */
  static long find(String idOrName) {
    if (idOrName.matches("[0-9]{1,18}")) {
      return requireJvm(Long.parseLong(idOrName));
    }
    List<Long> ids = all().stream().filter(jvm -> jvm.isCalled(idOrName)).map(Jvm::pid).toList();
    if (ids.size() != 1) {
      throw new IllegalArgumentException(
          ids.isEmpty()
              ? "no JVM has the main class or jar '" + idOrName + "'; the list command shows all"
              : "several JVMs are called '" + idOrName + "'; give one of the ids " + ids);
    }
    return ids.get(0);
  }

  private static long requireJvm(long pid) {
    if (pid == 0 || pid > Integer.MAX_VALUE || ProcessHandle.of(pid).isEmpty()) {
      throw new IllegalArgumentException("there is no process " + pid);
    }
    boolean known =
        LinuxProcess.SUPPORTED
            ? new LinuxProcess(pid).isJvm()
            : all().stream().anyMatch(jvm -> jvm.pid() == pid);
    if (!known) {
      throw new IllegalArgumentException("process " + pid + " is not a running HotSpot JVM");
    }
    return pid;
  }
}
