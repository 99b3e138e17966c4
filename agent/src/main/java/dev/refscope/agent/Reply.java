package dev.refscope.agent;

import dev.refscope.report.Fields;
import dev.refscope.report.Report;
import dev.refscope.report.ReportJson;
import java.util.List;

/**
 * What the agent answers.
 *
 * @param options those that the agent was started with
 * @param notices what it has said about itself: what it tracks, and what failed
 */
public record Reply(Phase phase, String options, List<String> notices, Report report) {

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
  public static Reply read(Fields json) {
    if (json.has("error")) {
      throw new IllegalArgumentException(json.text("error"));
    }
    return new Reply(
        Phase.valueOf(json.text("phase")),
        json.text("options"),
        json.texts("notices"),
        ReportJson.read(json.fields("report")));
  }

  static Fields error(String message) {
    return new Fields().with("error", message);
  }

  Fields write() {
    return new Fields()
        .with("phase", phase.name())
        .with("options", options)
        .with("notices", notices)
        .with("report", ReportJson.write(report));
  }
}
