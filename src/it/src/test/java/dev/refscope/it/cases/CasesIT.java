package dev.refscope.it.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CasesIT {
  @TestFactory
  Stream<DynamicTest> eachCaseGivesItsFindingsAndItsFixedTwinNone() throws IOException {
    List<String> selectors =
        Pattern.compile(",")
            .splitAsStream(System.getProperty("cases", ""))
            .filter(selector -> !selector.isEmpty())
            .toList();
    return Cases.start(Cases.select(selectors), true).entrySet().stream()
        .map(
            run ->
                dynamicTest(
                    run.getKey().toString(), () -> check(run.getKey(), run.getValue().join())));
  }

  private static void check(Trial trial, Trial.Result result) {
    assertThat(result.faults())
        .withFailMessage("%s: %s%n%s", trial, result.faults(), result.output())
        .isEmpty();
  }
}
