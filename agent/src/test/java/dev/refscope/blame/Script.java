package dev.refscope.blame;

import dev.refscope.code.ClassFiles;
import dev.refscope.code.Names;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Source;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import dev.refscope.site.Target;
import dev.refscope.site.WovenMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Writes trails as text. A step is {@code method:line action [target]}, or an action alone for one
 * without a site. Equal text is the same step, so that healthy and faulty lives can share sites.
 */
final class Script {
  private static final AtomicInteger PROGRAMS = new AtomicInteger();

  private final String owner = "corpus/Program" + PROGRAMS.incrementAndGet();
  private final Map<String, WovenMethod> methods = new LinkedHashMap<>();
  private final Map<String, Step> sites = new HashMap<>();
  private final List<List<Step>> healthy = new ArrayList<>();

  /** Adds sites that the code has, though no life below passes them. */
  Script code(String steps) {
    parse(steps);
    return this;
  }

  Script healthy(String steps) {
    healthy.add(parse(steps));
    return this;
  }

  Verdict leak(String steps) {
    List<Step> life = parse(steps);
    CodeFacts facts = facts();
    return new LeakRules(new Replay(life, facts, false), facts, Healthy.of(healthy, facts))
        .verdict();
  }

  Verdict fault(String steps, String previousLife) {
    List<Step> life = parse(steps);
    List<Step> previous = parse(previousLife);
    CodeFacts facts = facts();
    return new FaultRules(
            new Replay(life, facts, false), facts, Healthy.of(healthy, facts), previous, List.of())
        .verdict();
  }

  private CodeFacts facts() {
    methods.values().forEach(Steps::publish);
    CodeFacts facts = new CodeFacts();
    facts.refresh();
    return facts;
  }

  /**
   * A site's retain or release is followed by the step in the counting class, unless it ends in
   * dots. {@code @name} is the step onto a thread.
   */
  private List<Step> parse(String text) {
    List<Step> steps = new ArrayList<>();
    for (String each : text.isBlank() ? new String[0] : text.strip().split("\\s*[,\n]\\s*")) {
      if (each.startsWith("@")) {
        steps.add(Steps.find(Steps.thread(each)));
        continue;
      } else if (each.endsWith("...")) {
        steps.add(sites.computeIfAbsent(each.replace("...", ""), this::site));
        continue;
      } else if (!each.contains(":")) {
        steps.add(Steps.of(Action.valueOf(each.toUpperCase(Locale.ROOT))));
        continue;
      }
      Step step = sites.computeIfAbsent(each, this::site);
      steps.add(step);
      if (step.action() == Action.CALL_RETAIN || step.action() == Action.CALL_RELEASE) {
        steps.add(Steps.of(step.action() == Action.CALL_RETAIN ? Action.RETAIN : Action.RELEASE));
      }
    }
    return steps;
  }

  /** The target is a method or {@code .field}; {@code from .field} and a contract may follow. */
  private Step site(String text) {
    List<String> words = List.of(text.split("[: ]"));
    String name = words.get(0);
    String verb = words.get(2).toUpperCase(Locale.ROOT);
    Action action =
        Action.valueOf(verb.equals("RETAIN") || verb.equals("RELEASE") ? "CALL_" + verb : verb);
    String last = words.get(words.size() - 1);
    Contract contract = last.matches("[A-Z]+") ? Contract.valueOf(last) : Contract.UNKNOWN;
    String other = words.size() > 3 && !words.get(3).matches("from|[A-Z]+") ? words.get(3) : name;
    Target target =
        other.startsWith(".")
            ? new Target(owner, other.substring(1), "", 0, contract)
            : new Target(
                owner, other, action == Action.RESULT ? "()LThing;" : descriptor(), 0, contract);
    String field =
        words.contains("from")
            ? owner + words.get(words.indexOf("from") + 1)
            : action == Action.DROP || action == Action.VISIT ? target.field() : "";
    WovenMethod method =
        methods.computeIfAbsent(
            name,
            unused ->
                new WovenMethod(
                    new Place(Names.dotted(owner), name, "Program.java", 0),
                    descriptor(),
                    true,
                    false,
                    ClassFiles.of(null)));
    return Steps.add(
        action,
        new Site(
            method,
            Integer.parseInt(words.get(1)),
            new Source(field.isEmpty() ? 1 : 0, 0, field, false),
            target,
            "Thing",
            false,
            0,
            false));
  }

  private String descriptor() {
    return "(L" + owner + ";)V";
  }
}
