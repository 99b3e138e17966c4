package dev.refscope.cli;

import dev.refscope.agent.Request;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "scan", description = "Prove every leak so far. May pause the JVM for a full GC.")
final class ScanCommand extends TargetCommand {
  @Mixin Output output = new Output();

  @Override
  int run(Target target) {
    return output.write(List.of(), () -> target.ask(Request.of(Request.Command.SCAN)).report());
  }
}
