package dev.refscope.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Parameters;

/** A command for one running JVM. */
abstract class TargetCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "PID",
      description = "A process id, or the main class or jar of exactly one JVM.")
  String idOrName = "";

  @Override
  public final Integer call() throws IOException {
    Main.requireModule("jdk.attach");
    return run(Target.find(idOrName));
  }

  /** Returns the exit status. */
  abstract int run(Target target) throws IOException;
}
