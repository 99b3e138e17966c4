package dev.refscope.agent;

import dev.refscope.report.Fields;

/**
 * What the command line asks of a JVM.
 *
 * @param options the agent's options, for a command that may start it
 * @param base the folder that relative paths in the options start from; empty for the JVM's own
 * @param endsWatch the folder of a watch that is over, or empty
 */
public record Request(Command command, String options, String base, String endsWatch) {

  public enum Command {
    ATTACH,
    /** Attaches if need be, and replies again after each scan. */
    WATCH,
    STATUS,
    SCAN,
    DETACH
  }

  public static Request of(Command command) {
    return new Request(command, "", "", "");
  }

  static Request read(Fields json) {
    return new Request(
        Command.valueOf(json.text("command")),
        json.text("options"),
        json.text("base"),
        json.text("endsWatch"));
  }

  public Fields write() {
    return new Fields()
        .with("command", command.name())
        .with("options", options)
        .with("base", base)
        .with("endsWatch", endsWatch);
  }
}
