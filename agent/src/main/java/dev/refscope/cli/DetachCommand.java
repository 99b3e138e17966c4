package dev.refscope.cli;

import dev.refscope.agent.Reply;
import dev.refscope.agent.Request;
import picocli.CommandLine.Command;

@Command(name = "detach", description = "Print what was found, and leave the JVM as it was.")
final class DetachCommand extends TargetCommand {
  @Override
  int run(Target target) {
    Reply last = target.ask(Request.of(Request.Command.DETACH));
    Terminal.print(Terminal.text().render(last.report()));
    Terminal.progress("detached from JVM " + target.pid());
    return Main.CLEAN;
  }
}
