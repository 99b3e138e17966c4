package dev.refscope.report;

import dev.refscope.finding.Finding;
import dev.refscope.finding.Moment;
import java.util.ArrayList;
import java.util.List;

/** The steps of a finding as a reader gets them. Remarks stand among them as steps of their own. */
final class History {
  private History() {}

  /** About {@code limit} steps around the suspect, with a thread only where it changes. */
  static List<Moment> shown(Finding finding, int limit) {
    List<Moment> shown = new ArrayList<>();
    if (finding.partialHistory()) {
      shown.add(remark("(older than the agent: earlier steps were not seen)"));
    }
    String thread = "";
    for (Moment step :
        Excerpt.of(
            finding.history(),
            limit,
            Moment::suspect,
            each -> each,
            length -> remark(FindingText.gap(length, "step")))) {
      String named = step.thread().equals(thread) ? "" : step.thread();
      shown.add(new Moment(step.action(), step.frame(), named, step.change(), step.suspect()));
      thread = named.isEmpty() ? thread : named;
    }
    return shown;
  }

  private static Moment remark(String text) {
    return new Moment(text, "", "", 0, false);
  }
}
