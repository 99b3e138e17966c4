package dev.refscope.report;

import dev.refscope.finding.Blame;
import dev.refscope.finding.Consequence;
import dev.refscope.finding.Cycle;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A finding as lines of plain text that are safe to send to a terminal. */
public final class FindingText {
  /** For the console: no packages but the suspect's, and only the steps around it. */
  public static final FindingText SHORT = new FindingText(Words::brief, 8, 0);

  /** For a terminal report: longer histories, and the top of the stack. */
  public static final FindingText LONG = new FindingText(Words::brief, 24, 8);

  /** For events: full frames, and nothing left out. */
  public static final FindingText FULL =
      new FindingText(UnaryOperator.identity(), Integer.MAX_VALUE, Integer.MAX_VALUE);

  private static final int LABEL_WIDTH = 9;
  private static final int MAX_LINE = 600;

  private final UnaryOperator<String> names;
  private final int maxSteps;
  private final int maxFrames;

  private FindingText(UnaryOperator<String> names, int maxSteps, int maxFrames) {
    this.names = names;
    this.maxSteps = maxSteps;
    this.maxFrames = maxFrames;
  }

  /** Such as {@code leak: 3 x Download [7f3a9c1e]}. */
  public static String headline(Finding finding) {
    return Words.printable(
        (finding.certain() ? "" : "warning: ")
            + Words.kind(finding)
            + ": "
            + Words.extent(finding)
            + "  ["
            + finding.fingerprint()
            + "]");
  }

  /** The headline and the suspect. */
  public static String oneLine(Finding finding) {
    return headline(finding) + "  " + Words.printable(finding.blame().suspect());
  }

  /** The indented lines that follow the headline. */
  public List<String> details(Finding finding) {
    Blame blame = finding.blame();
    List<String> lines = new ArrayList<>(cycle(finding));
    String guess = blame.guess() ? " (a guess)" : "";
    add(lines, "suspect", blame.suspect() + " " + names.apply(blame.reason()) + guess);
    add(lines, "usually", names.apply(blame.usually()));
    add(lines, "fix", names.apply(blame.fix()));
    if (finding.history().stream().noneMatch(step -> step.frame().equals(finding.bornAt()))) {
      add(lines, "born at", names.apply(finding.bornAt()));
    }
    add(lines, "history", history(finding));
    add(lines, "also lost", consequences(finding));
    add(lines, "stack", finding.stack().stream().limit(maxFrames).toList());
    return lines.stream()
        .map(line -> "  " + Words.printable(Words.clipped(line, MAX_LINE)).stripTrailing())
        .toList();
  }

  /** The loop, one reference a line; empty if the finding has none. */
  public List<String> cycle(Finding finding) {
    Cycle cycle = finding.cycle();
    if (cycle == null) {
      return List.of();
    }
    List<String> steps = new ArrayList<>();
    for (Cycle.Link link : cycle.links()) {
      boolean closes = steps.size() == cycle.links().size() - 1;
      String target = names.apply(link.target());
      steps.add(
          link.via()
              + " -> "
              + (closes && link.times() == 1 ? "the same " + target : target)
              + (link.times() == 1 ? "" : ", " + Words.number(link.times()) + " times")
              + (closes && link.times() > 1 ? ", back to the first" : ""));
    }
    List<String> lines = new ArrayList<>();
    String members = " (" + Words.count(cycle.members(), "object") + " in the cycle)";
    lines.add(names.apply(cycle.startClass()) + (cycle.members() > 1 ? members : ""));
    for (String step : Excerpt.of(steps, maxSteps, s -> true, s -> s, n -> gap(n, "link"))) {
      lines.add("  ".repeat(Math.min(lines.size(), 6)) + step);
    }
    return lines;
  }

  /** The steps of the object's life, with the suspect marked and each change of thread named. */
  public List<String> history(Finding finding) {
    return History.shown(finding, maxSteps).stream().map(this::step).toList();
  }

  /** What was lost only because of this bug, on one line. */
  public String consequences(Finding finding) {
    List<Consequence> all = finding.consequences();
    return Excerpt.of(
            all,
            maxSteps,
            each -> true,
            each -> Words.number(each.objects()) + " x " + names.apply(each.objectClass()),
            n -> gap(n, "kind"))
        .stream()
        .collect(Collectors.joining(", "));
  }

  private String step(Moment moment) {
    return String.format("%s %2s ", moment.suspect() ? ">" : " ", Words.change(moment.change()))
        + names.apply(moment.action())
        + (moment.frame().isEmpty() ? "" : " at " + names.apply(moment.frame()))
        + (moment.thread().isEmpty() ? "" : "  [" + moment.thread() + "]");
  }

  static String gap(int length, String noun) {
    return "... " + Words.count(length, "more " + noun);
  }

  private static void add(List<String> lines, String label, String text) {
    add(lines, label, text.isEmpty() ? List.of() : List.of(text));
  }

  private static void add(List<String> lines, String label, List<String> texts) {
    String margin = label;
    for (String text : texts) {
      lines.add(margin + " ".repeat(Math.max(1, LABEL_WIDTH - margin.length())) + text);
      margin = "";
    }
  }
}
