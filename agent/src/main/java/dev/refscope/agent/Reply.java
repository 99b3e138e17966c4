package dev.refscope.agent;

import dev.refscope.report.Fields;
import dev.refscope.report.Report;
import dev.refscope.report.ReportJson;
import dev.refscope.report.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * What the agent answers.
 *
 * @param options those that the agent was started with
 * @param notices what it has said about itself: what it tracks, and what failed
 * @param report {@link #NO_REPORT} in answer to an attach
 */
public record Reply(Phase phase, String options, List<String> notices, Report report) {

  static final Report NO_REPORT =
      new Report(List.of(), List.of(), List.of(), List.of(), 0, List.of());
  private static final String ERROR = "ERROR";

  public enum Phase {
    /** This request started the agent. */
    STARTED,
    RUNNING,
    /** The agent was detached, or its JVM is exiting. */
    ENDED
  }

  /**
   * Reads a reply.
   *
   * @throws IllegalArgumentException with the agent's own message, if it sent an error instead
   */
  public static Reply read(List<String> message) {
    if (message.get(0).equals(ERROR)) {
      throw new IllegalArgumentException(message.get(1));
    }
    String json = message.get(2);
    return new Reply(
        Phase.valueOf(message.get(0)),
        message.get(1),
        message.subList(3, message.size()),
        json.isEmpty() ? NO_REPORT : ReportJson.read(Fields.parse(json)));
  }

  static List<String> error(String text) {
    return List.of(ERROR, Words.printable(text));
  }

  List<String> write() {
    String json = report.runs().isEmpty() ? "" : ReportJson.write(report).toString();
    List<String> message = new ArrayList<>(List.of(phase.name(), options, json));
    for (String notice : notices) {
      message.add(Words.printable(notice));
    }
    return message;
  }
}
