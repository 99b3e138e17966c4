package dev.refscope.cli;

import dev.refscope.agent.Reply;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command that starts the agent unless it runs already. */
abstract class StartingCommand extends TargetCommand {
  @Parameters(
      index = "1..*",
      paramLabel = "NAME=VALUE",
      description =
          "The agent's options: interval=5s, jfr=FILE, app=PACKAGE, track=CLASS, profile=FILE,"
              + " collect=auto|never, suppress=FILE.")
  List<String> options = new ArrayList<>();

  void sayStarted(Target target, Reply reply) {
    if (reply.phase() == Reply.Phase.STARTED) {
      Terminal.progress("attached to JVM " + target.pid());
    } else {
      boolean differs = !options.isEmpty() && !String.join(",", options).equals(reply.options());
      Terminal.progress(
          "the agent is already running in JVM "
              + target.pid()
              + (differs ? "; it keeps its options until it is detached" : ""));
    }
    for (String notice : reply.notices()) {
      Terminal.progress(notice);
    }
  }
}
