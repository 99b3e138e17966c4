package suites;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs test classes, and writes each failure's stack trace, or "passed", to results.properties. */
public final class RunSuites implements TestExecutionListener {
  private final Properties results = new Properties();
  private TestPlan plan;

  public static void main(String[] classes) throws IOException {
    RunSuites run = new RunSuites();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Stream.of(classes).map(DiscoverySelectors::selectClass).toList())
                .build(),
            run);
    try (OutputStream out = Files.newOutputStream(Path.of("results.properties"))) {
      run.results.store(out, null);
    }
    System.exit(0);
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    StringWriter trace = new StringWriter();
    result.getThrowable().ifPresent(thrown -> thrown.printStackTrace(new PrintWriter(trace)));
    if (result.getThrowable().isPresent()) {
      results.put(name(node), trace.toString());
    } else if (node.isTest()) {
      results.put(name(node), "passed");
    }
  }

  /** Such as {@code Shapes.repeated.2}, or {@code run}. */
  private String name(TestIdentifier node) {
    String own =
        node.getUniqueIdObject().getLastSegment().getValue().replaceAll("\\(.*|^[^(]*[.$#]", "");
    TestIdentifier parent = plan.getParent(node).orElse(null);
    return parent == null ? "run" : parent.getParentId().isEmpty() ? own : name(parent) + "." + own;
  }
}
