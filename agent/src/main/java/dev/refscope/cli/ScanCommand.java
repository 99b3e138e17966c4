package dev.refscope.cli;

import dev.refscope.agent.Reply;
import dev.refscope.agent.Request;
import dev.refscope.report.Report;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "scan", description = "Prove every leak so far. May pause the JVM for a full GC.")
final class ScanCommand extends TargetCommand {
  @Mixin Output output = new Output();

  @Override
  int run(Target target) {
    return output.write(List.of(), () -> scan(target));
  }

  /** The notices say what a clean result is worth: what is tracked, and what could not be done. */
  private static Report scan(Target target) {
    Reply reply = target.ask(Request.of(Request.Command.SCAN));
    reply.notices().forEach(Terminal::progress);
    return reply.report();
  }
}
