package dev.refscope.report;

import dev.refscope.finding.Blame;
import dev.refscope.finding.Cycle;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Moment;

/** One finding on the page: a row that unfolds into the blame, the loop and the history. */
final class FindingHtml {
  private static final int MAX_STEPS = 40;
  private static final int MAX_FRAMES = 64;

  private final Html html;
  private final Finding finding;

  FindingHtml(Html html, Finding finding) {
    this.html = html;
    this.finding = finding;
  }

  /** The weight runs from 0 to 1, which is that of the heaviest finding. */
  void write(String spread, double weight, boolean unfolded) {
    String tag = finding.certain() ? "details.finding" : "details.finding.warning";
    html.open(tag, "id", finding.fingerprint(), unfolded ? "open" : "data-folded", "");
    html.open("summary").open("span.title");
    html.element("span.kind", Words.kind(finding) + (finding.certain() ? "" : " (warning)"));
    html.element("strong", Words.extent(finding), "title", finding.objectClass());
    html.element("span.quiet", spread)
        .element("span.code.quiet.fingerprint", finding.fingerprint());
    html.close().element("span.code", Words.brief(finding.blame().suspect()));
    html.open("span.weight", "style", "width:" + Math.round(100 * weight) + "%").close().close();

    html.open("div.body");
    blame();
    html.open("div.evidence");
    Cycle cycle = finding.cycle();
    if (cycle != null) {
      html.open("section.loop").element("h3", "Cycle of " + Words.count(cycle.members(), "object"));
      CycleGraph.draw(html, cycle);
      html.close();
    }
    history();
    html.close();
    stack();
    html.close().close();
  }

  private void blame() {
    Blame blame = finding.blame();
    html.open("dl").element("dt", blame.guess() ? "Suspect (a guess)" : "Suspect").open("dd");
    html.element("strong.code", blame.suspect()).text(" " + Words.brief(blame.reason())).close();
    term("Usually", Words.brief(blame.usually()));
    term("Fix", Words.brief(blame.fix()));
    term("Born at", Words.brief(finding.bornAt()));
    term("Also lost", FindingText.LONG.consequences(finding));
    html.close();
  }

  private void term(String name, String text) {
    if (!text.isEmpty()) {
      html.element("dt", name).element("dd", text);
    }
  }

  private void history() {
    if (finding.history().isEmpty()) {
      return;
    }
    html.open("section.history").element("h3", "History").open("ol");
    History.shown(finding, MAX_STEPS).forEach(this::step);
    html.close().close();
  }

  private void step(Moment moment) {
    html.open(moment.suspect() ? "li.suspect" : "li");
    html.open("span.change").text(Words.change(moment.change())).close().open("div");
    html.element("span.action", Words.brief(moment.action()));
    html.element("span.quiet", moment.thread().isEmpty() ? "" : " on " + moment.thread());
    html.element("mark", moment.suspect() ? "suspect" : "");
    html.element("div.code", Words.brief(moment.frame()), "title", moment.frame()).close().close();
  }

  private void stack() {
    if (finding.stack().isEmpty()) {
      return;
    }
    html.open("details.stack").element("summary", "Sampled stack");
    finding.stack().stream().limit(MAX_FRAMES).forEach(frame -> html.element("div.code", frame));
    html.close();
  }
}
