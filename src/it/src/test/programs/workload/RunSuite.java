package workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the JUnit tests in a jar whose class names match, and lists their results in a file. */
public final class RunSuite implements TestExecutionListener {
  private final Set<String> results = new TreeSet<>();

  public static void main(String[] args) throws IOException {
    RunSuite suite = new RunSuite();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(args[0]))))
                .filters(ClassNameFilter.includeClassNamePatterns(args[1]))
                .build(),
            suite);
    Files.write(Path.of(args[2]), suite.results);
    System.exit(0);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() || result.getThrowable().isPresent()) {
      String cause = result.getThrowable().map(failure -> " " + failure.getClass()).orElse("");
      results.add(result.getStatus() + " " + test.getUniqueId() + cause);
    }
  }
}
