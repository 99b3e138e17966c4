package dev.refscope.cli;

import dev.refscope.report.Words;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List the JVMs on this machine.")
final class ListCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    Main.requireModule("jdk.attach");
    for (Jvms.Jvm jvm : Jvms.all()) {
      String agent = new LinuxProcess(jvm.pid()).hasAgent() ? "  (agent running)" : "";
      Terminal.print(String.format("%-8s %s%s%n", jvm.pid(), Words.printable(jvm.main()), agent));
    }
    return Main.CLEAN;
  }
}
