package dev.refscope.cli;

import dev.refscope.agent.Request;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = AttachCommand.NAME, description = "Start tracking in a running JVM.")
final class AttachCommand extends StartingCommand {
  static final String NAME = "attach";

  AttachCommand() {}

  AttachCommand(String idOrName, List<String> options) {
    this.idOrName = idOrName;
    this.options = options;
  }

  @Override
  int run(Target target) {
    sayStarted(target, target.ask(target.start(Request.Command.ATTACH, options)));
    return Main.CLEAN;
  }
}
