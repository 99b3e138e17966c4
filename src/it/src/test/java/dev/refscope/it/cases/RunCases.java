package dev.refscope.it.cases;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The main class of the script run-cases. */
final class RunCases {
  private RunCases() {}

  public static void main(String[] args) throws IOException {
    List<String> selectors = new ArrayList<>(List.of(args));
    boolean withAgent = !selectors.remove("--no-agent");
    boolean verbose = selectors.remove("-v") || !withAgent;
    var runs = Cases.start(Cases.select(selectors), withAgent);
    int failed = 0;
    for (var run : runs.entrySet()) {
      Trial.Result result = run.getValue().join();
      boolean passed = result.faults().isEmpty();
      System.out.println((passed ? "ok   " : "FAIL ") + run.getKey());
      result.faults().forEach(fault -> System.out.print(fault.indent(5)));
      if (verbose) {
        result.output().lines().forEach(line -> System.out.println("   | " + line));
      }
      failed += passed ? 0 : 1;
    }
    System.out.println(runs.size() - failed + " passed, " + failed + " failed");
    System.exit(failed == 0 ? 0 : 1);
  }
}
