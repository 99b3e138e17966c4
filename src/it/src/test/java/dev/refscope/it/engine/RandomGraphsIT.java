package dev.refscope.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Event;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import workload.RandomGraphs;

class RandomGraphsIT {
  private static final int GRAPHS = Integer.getInteger("graphs", 200);

  private static final Pattern EXPECTED = Pattern.compile("expect (.*) by scan (\\d+)");

  @OnEachJdk
  void leaksAndCyclesEqualThoseOfABruteForceModel(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).agent("interval=1s").recorded();

    String out = jvm.run(Program.of(RandomGraphs.class), "" + GRAPHS).succeeded().out();

    List<MatchResult> graphs = EXPECTED.matcher(out).results().toList();
    assertThat(graphs).hasSize(GRAPHS);
    assertThat(graphs).anyMatch(each -> !each.group(1).contains("0"));
    Map<Long, long[]> totals = totalsByScan(jvm.events().all());
    long[] before = new long[3];
    for (int seed = 0; seed < GRAPHS; seed++) {
      long[] now = totals.get(Long.parseLong(graphs.get(seed).group(2)));
      assertThat((now[0] - before[0]) + " " + (now[1] - before[1]) + " " + (now[2] - before[2]))
          .as("leaks, members of cycles and consequences for seed %d", seed)
          .isEqualTo(graphs.get(seed).group(1));
      before = now;
    }
  }

  /** The leaks, members of cycles and consequences that were known at the end of each scan. */
  private static Map<Long, long[]> totalsByScan(List<Event> events) {
    Map<Long, long[]> totals = new HashMap<>();
    Map<String, Event> latest = new HashMap<>();
    for (Event event : events) {
      if (Event.FINDING_KINDS.contains(event.kind())) {
        latest.put(event.text("fingerprint"), event);
      } else if (event.kind().equals("Statistics")) {
        long[] now = new long[3];
        for (Event finding : latest.values()) {
          now[finding.kind().equals("Leak") ? 0 : 1] += finding.number("objects");
          now[2] += consequences(finding);
        }
        totals.putIfAbsent(event.number("scans"), now);
      }
    }
    return totals;
  }

  private static long consequences(Event finding) {
    return Pattern.compile("([\\d,]+) x")
        .matcher(finding.text("consequences"))
        .results()
        .mapToLong(each -> Long.parseLong(each.group(1).replace(",", "")))
        .sum();
  }
}
