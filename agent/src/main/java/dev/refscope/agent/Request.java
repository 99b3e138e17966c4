package dev.refscope.agent;

import java.util.List;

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

  static Request read(List<String> message) {
    return new Request(
        Command.valueOf(message.get(0)), message.get(1), message.get(2), message.get(3));
  }

  public List<String> write() {
    return List.of(command.name(), options, base, endsWatch);
  }
}
