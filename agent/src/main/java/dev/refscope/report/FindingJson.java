package dev.refscope.report;

import dev.refscope.finding.Blame;
import dev.refscope.finding.Consequence;
import dev.refscope.finding.Cycle;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.finding.Moment;
import java.util.Arrays;

/**
 * A whole finding as JSON. Recordings hold this form and users keep recordings, so the names are
 * spelt out here rather than taken from the model: add fields, but never rename one.
 */
public final class FindingJson {
  private FindingJson() {}

  public static Fields write(Finding finding) {
    Blame blame = finding.blame();
    Fields json =
        new Fields()
            .with("kind", finding.kind().eventName())
            .with("fingerprint", finding.fingerprint())
            .with("certain", finding.certain())
            .with("objectClass", finding.objectClass())
            .with("objects", finding.objects())
            .with("bytes", finding.bytes())
            .with("suspect", blame.suspect())
            .with("reason", blame.reason())
            .with("usually", blame.usually())
            .with("fix", blame.fix())
            .with("guess", blame.guess())
            .with("bornAt", finding.bornAt())
            .with("history", finding.history(), FindingJson::write)
            .with("partialHistory", finding.partialHistory())
            .with("consequences", finding.consequences(), FindingJson::write)
            .with("stack", finding.stack())
            .with("supersedes", finding.supersedes());
    Cycle cycle = finding.cycle();
    return cycle == null ? json : json.with("cycle", write(cycle));
  }

  private static Fields write(Moment moment) {
    return new Fields()
        .with("action", moment.action())
        .with("frame", moment.frame())
        .with("thread", moment.thread())
        .with("change", moment.change())
        .with("suspect", moment.suspect());
  }

  private static Fields write(Consequence lost) {
    return new Fields().with("objectClass", lost.objectClass()).with("objects", lost.objects());
  }

  private static Fields write(Cycle cycle) {
    return new Fields()
        .with("startClass", cycle.startClass())
        .with("members", cycle.members())
        .with(
            "links",
            cycle.links(),
            link ->
                new Fields()
                    .with("via", link.via())
                    .with("target", link.target())
                    .with("times", link.times()));
  }

  public static Finding read(Fields json) {
    return new Finding(
        kind(json.text("kind")),
        json.text("fingerprint"),
        json.flag("certain"),
        json.text("objectClass"),
        json.number("objects"),
        json.number("bytes"),
        new Blame(
            json.text("suspect"),
            json.text("reason"),
            json.text("usually"),
            json.text("fix"),
            json.flag("guess")),
        json.text("bornAt"),
        json.list("history", FindingJson::moment),
        json.flag("partialHistory"),
        json.has("cycle") ? cycle(json.fields("cycle")) : null,
        json.list("consequences", c -> new Consequence(c.text("objectClass"), c.number("objects"))),
        json.texts("stack"),
        json.texts("supersedes"));
  }

  /** Skipping a kind that only a later release knows would pass a bug off as a clean result. */
  private static Kind kind(String name) {
    return Arrays.stream(Kind.values())
        .filter(kind -> kind.eventName().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a finding of the kind '" + name + "' needs a later release of Refscope"));
  }

  private static Moment moment(Fields json) {
    return new Moment(
        json.text("action"),
        json.text("frame"),
        json.text("thread"),
        (int) json.number("change"),
        json.flag("suspect"));
  }

  private static Cycle cycle(Fields json) {
    return new Cycle(
        json.text("startClass"),
        json.list(
            "links", l -> new Cycle.Link(l.text("via"), l.text("target"), (int) l.number("times"))),
        (int) json.number("members"));
  }
}
