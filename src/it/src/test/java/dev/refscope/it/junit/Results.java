package dev.refscope.it.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Outcome;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a run of suites did, with tests named as {@code Shapes.repeated.2}. */
public record Results(Path folder, Outcome outcome) {
  private static final Pattern SUSPECT = Pattern.compile("suspect +\\S+\\((\\w+\\.java):(\\d+)\\)");

  /** The stack trace of each test or container that failed. */
  public Map<String, String> failures() {
    Map<String, String> failures = all();
    failures.values().removeIf("passed"::equals);
    return failures;
  }

  public int passed() {
    return all().size() - failures().size();
  }

  /** The source of the line that a failure blames first. */
  public String suspectOf(String test) {
    Matcher suspect = SUSPECT.matcher(failures().get(test));
    assertThat(suspect.find()).as(failures().get(test)).isTrue();
    Path source = Build.module().resolve("src/test/java/suites").resolve(suspect.group(1));
    return read(source).lines().toList().get(Integer.parseInt(suspect.group(2)) - 1);
  }

  public String summary() {
    return read(output("summary-"));
  }

  public Path output(String prefix) {
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      return files
          .filter(f -> f.getFileName().toString().startsWith(prefix))
          .findAny()
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, String> all() {
    Properties results = new Properties();
    try {
      results.load(new StringReader(read(folder.resolve("results.properties"))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> all = new TreeMap<>();
    results.stringPropertyNames().forEach(name -> all.put(name, results.getProperty(name)));
    return all;
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
