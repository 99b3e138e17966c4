package dev.refscope.junit;

import dev.refscope.junit.LeakCheck.Mode;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The user's configuration parameters. */
record Settings(Function<String, Optional<String>> parameters) {

  Mode mode() {
    String mode = get("refscope.mode").orElse("fail");
    return switch (mode.toLowerCase(Locale.ROOT)) {
      case "fail" -> Mode.FAIL;
      case "report" -> Mode.REPORT;
      default ->
          throw new IllegalArgumentException(
              "refscope.mode is '" + mode + "'; expected fail or report");
    };
  }

  Optional<String> suppress() {
    return get("refscope.suppress");
  }

  /** For an agent that has to be loaded. */
  Optional<String> options() {
    return get("refscope.options");
  }

  Path output(Class<?> test) {
    return get("refscope.output")
        .map(Path::of)
        .orElseGet(() -> buildFolder(test).resolve("refscope"));
  }

  /** Whether JUnit is sure to register the extension for every test. */
  boolean coversEveryTest() {
    String prefix = "junit.jupiter.extensions.autodetection.";
    return get(prefix + "enabled").map(Boolean::parseBoolean).orElse(false)
        && get(prefix + "include").isEmpty()
        && get(prefix + "exclude").isEmpty();
  }

  private Optional<String> get(String name) {
    return parameters.apply(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  /** Maven compiles tests to FOLDER/test-classes, and Gradle to FOLDER/classes/java/test. */
  private static Path buildFolder(Class<?> test) {
    for (Path at = location(test); at.getParent() != null; at = at.getParent()) {
      if (at.endsWith("test-classes") || at.endsWith("classes")) {
        return at.getParent();
      }
    }
    return Path.of("build");
  }

  /** The folder or jar that a class came from; the empty path if it came from neither. */
  static Path location(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    try {
      return source == null
              || source.getLocation() == null
              || !source.getLocation().getProtocol().equals("file")
          ? Path.of("")
          : Path.of(source.getLocation().toURI());
    } catch (URISyntaxException unescaped) {
      return Path.of("");
    }
  }
}
