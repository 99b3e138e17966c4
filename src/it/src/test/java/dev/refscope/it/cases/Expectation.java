package dev.refscope.it.cases;

import dev.refscope.it.harness.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A finding that a case must give: one of these kinds, with fields that match. */
record Expectation(List<String> kinds, List<FieldPattern> patterns) {
  record FieldPattern(String field, Pattern pattern, String description) {
    FieldPattern {
      if (pattern.pattern().isEmpty()) {
        throw new IllegalArgumentException("an empty pattern for " + field + " matches anything");
      }
    }
  }

  Expectation {
    if (!Event.FINDING_KINDS.containsAll(kinds)) {
      throw new IllegalArgumentException(kinds + " is not among " + Event.FINDING_KINDS);
    }
  }

  /** How a finding differs from this; empty if it fits. */
  List<String> differences(Event finding) {
    if (!kinds.contains(finding.kind())) {
      return List.of("it is no " + String.join(" or ", kinds));
    }
    List<String> differences = new ArrayList<>();
    for (FieldPattern each : patterns) {
      String value = finding.text(each.field());
      if (!each.pattern().matcher(value).find()) {
        differences.add(each.field() + " should " + each.description() + ", but is " + value);
      }
    }
    return differences;
  }

  /** What is wrong, if the findings and the expectations do not pair off one to one. */
  static List<String> faults(List<Expectation> expected, List<Event> findings) {
    if (expected.isEmpty()) {
      return findings.stream().map(finding -> "false alarm: " + finding).toList();
    }
    Expectation first = expected.get(0);
    List<Expectation> rest = expected.subList(1, expected.size());
    List<String> fewest = null;
    for (int i = 0; i < findings.size(); i++) {
      List<Event> others = new ArrayList<>(findings);
      Event finding = others.remove(i);
      List<String> faults = new ArrayList<>();
      first.differences(finding).forEach(each -> faults.add("wrong " + finding + ": " + each));
      faults.addAll(faults(rest, others));
      if (fewest == null || faults.size() < fewest.size()) {
        fewest = faults;
      }
    }
    return fewest != null
        ? fewest
        : expected.stream().map(each -> "missed: " + String.join(" or ", each.kinds())).toList();
  }
}
