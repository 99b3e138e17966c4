package dev.refscope.cli;

import dev.refscope.agent.Request;
import picocli.CommandLine.Command;

@Command(name = "attach", description = "Start tracking in a running JVM.")
final class AttachCommand extends StartingCommand {
  @Override
  int run(Target target) {
    sayStarted(target, target.ask(target.start(Request.Command.ATTACH, options)));
    return Main.CLEAN;
  }
}
