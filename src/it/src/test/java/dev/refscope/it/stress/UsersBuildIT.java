package dev.refscope.it.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Libraries;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.junit.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Installs a copy of the checkout into a private repository, and builds a user's project on it. */
@EnabledIfSystemProperty(named = "stress", matches = "true")
class UsersBuildIT {
  @TempDir private static Path outside;

  @BeforeAll
  static void install() throws IOException {
    Path shared = Path.of(System.getProperty("maven.repo.local"));
    Path own = Files.createDirectory(outside.resolve("repository"));
    try (Stream<Path> groups = Files.list(shared)) {
      for (Path group : groups.filter(each -> !each.endsWith("dev")).toList()) {
        Files.createSymbolicLink(own.resolve(group.getFileName()), group);
      }
    }
    Path checkout = outside.resolve("checkout");
    copy(Build.root(), checkout);
    maven(checkout, "-q", "-Dquick", "-Dmaven.test.skip", "install", "-pl", "src/junit", "-am")
        .succeeded();
  }

  static Stream<Arguments> versions() {
    return Workloads.onEachJdk(Suites.JUNIT_5, Suites.JUNIT_6);
  }

  @ParameterizedTest
  @MethodSource("versions")
  void theOneDependencyIsEnough(Jdk jdk, String junit) throws IOException {
    Path project = outside.resolve("shop-" + jdk.feature() + "-" + junit);
    copy(Build.module().resolve("src/test/projects/shop"), project);
    Outcome build =
        maven(
            project,
            "verify",
            "-Djunit.version=" + junit,
            "-Djvm=" + jdk.tool("java"),
            "-Dmaven.test.failure.ignore");

    assertThat(build.succeeded().out())
        .contains("Java " + jdk.feature() + ", JUnit " + junit)
        .contains("Tests run: 6, Failures: 2, Errors: 0")
        .containsPattern("ReceiptsTest.rejectsAnEmptyOrder.* leak: 1 x")
        .contains("suspect  shop.Receipts.send(Receipts.java:")
        .contains("PrinterTest > keepsTheLastReceipt()");
    assertThat(project.resolve("target/site/jacoco/jacoco.csv"))
        .content()
        .containsPattern("shop,Receipts,0,[1-9]");
    assertThat(project.resolve("target/refscope"))
        .isDirectoryContaining("glob:**/summary-*.txt")
        .isDirectoryContaining("glob:**/recording-*.jfr");
  }

  private static Outcome maven(Path folder, String... arguments) {
    List<String> command =
        new ArrayList<>(Libraries.maven(outside.resolve("repository").toString()));
    command.addAll(List.of(arguments));
    try (Fork maven = Fork.start(folder, command)) {
      return maven.awaitExit(Duration.ofMinutes(20));
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    if (!Files.isDirectory(from)) {
      Files.copy(from, to);
    } else if (!from.endsWith("target") && !from.endsWith(".git")) {
      Files.createDirectory(to);
      try (Stream<Path> children = Files.list(from)) {
        for (Path child : children.toList()) {
          copy(child, to.resolve(child.getFileName()));
        }
      }
    }
  }
}
