package dev.refscope.it.harness;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** An installed JDK, with its feature release such as 17. */
public record Jdk(Path home, int feature) {
  public static Jdk current() {
    return at(System.getProperty("java.home"));
  }

  /** The JDK that runs the tests, then the homes that the property {@code jdks} lists. */
  public static List<Jdk> all() {
    Stream<Jdk> more =
        Arrays.stream(System.getProperty("jdks", "").split(","))
            .filter(home -> !home.isBlank())
            .map(Jdk::at);
    return Stream.concat(Stream.of(current()), more).distinct().toList();
  }

  private static Jdk at(String folder) {
    Path home = Path.of(folder.strip());
    try (Reader reader = Files.newBufferedReader(home.resolve("release"))) {
      Properties release = new Properties();
      release.load(reader);
      String feature = release.getProperty("JAVA_VERSION").replaceAll("\"(\\d+).*", "$1");
      return new Jdk(home.toRealPath(), Integer.parseInt(feature));
    } catch (IOException e) {
      throw new UncheckedIOException(home + " is not the home of a JDK", e);
    }
  }

  /** The path of a program such as java or jcmd. */
  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  @Override
  public String toString() {
    return "JDK " + feature;
  }
}
