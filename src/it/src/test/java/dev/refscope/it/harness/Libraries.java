package dev.refscope.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/**
 * Turns coordinates into class paths by asking the build's own Maven, so that the user's mirrors
 * and local repository apply. Answers are kept under target.
 *
 * <p>Coordinates are {@code group:artifact:version[:classifier]}. An artifact whose name ends in
 * {@code -bom} is imported, and so sets the versions of indirect dependencies.
 */
public final class Libraries {
  private static final Path CACHE = Build.module().resolve("target/libraries");
  private static final String LISTING = "class-path.txt";
  private static final String GOAL =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";

  private Libraries() {}

  /** The jars of these artifacts and of their dependencies. */
  public static synchronized List<Path> classPath(List<String> coordinates) {
    resolve(List.of(coordinates));
    return listed(coordinates);
  }

  /** Resolves several class paths in one run of Maven, which is far quicker than one run each. */
  public static synchronized void resolve(Collection<List<String>> classPaths) {
    List<List<String>> missing = classPaths.stream().distinct().filter(Libraries::isStale).toList();
    if (missing.isEmpty()) {
      return;
    }
    StringBuilder modules = new StringBuilder();
    for (List<String> coordinates : missing) {
      writePom(folder(coordinates), dependencies(coordinates));
      modules.append("<module>%s</module>".formatted(folder(coordinates).getFileName()));
    }
    writePom(CACHE, "<modules>" + modules + "</modules>");
    try (Fork maven = Fork.start(CACHE, command())) {
      maven.awaitExit(Duration.ofMinutes(20)).succeeded();
    }
  }

  private static List<String> command() {
    List<String> command = maven(System.getProperty("maven.repo.local"));
    command.addAll(List.of("-q", "--fail-at-end", GOAL, "-Dmdep.outputFile=" + LISTING));
    command.add("-DoutputEncoding=UTF-8");
    return command;
  }

  /** The start of a command for the build's own Maven, with this local repository unless null. */
  public static List<String> maven(String repository) {
    String name = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    String home = System.getProperty("maven.home");
    List<String> command = new ArrayList<>();
    command.add(home == null ? name : Path.of(home, "bin", name).toString());
    command.add("-B");
    if (repository != null) {
      command.add("-Dmaven.repo.local=" + repository);
    }
    String settings = System.getProperty("maven.settings");
    if (settings != null && Files.isRegularFile(Path.of(settings))) {
      command.addAll(List.of("--settings", settings));
    }
    return command;
  }

  private static boolean isStale(List<String> coordinates) {
    List<Path> jars = listed(coordinates);
    return jars.isEmpty() ? !coordinates.isEmpty() : !jars.stream().allMatch(Files::exists);
  }

  private static List<Path> listed(List<String> coordinates) {
    Path listing = folder(coordinates).resolve(LISTING);
    try {
      String jars = Files.exists(listing) ? Files.readString(listing).strip() : "";
      return jars.isEmpty()
          ? List.of()
          : Arrays.stream(jars.split(File.pathSeparator)).map(Path::of).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path folder(List<String> coordinates) {
    return CACHE.resolve(UUID.nameUUIDFromBytes(coordinates.toString().getBytes(UTF_8)).toString());
  }

  private static String dependencies(List<String> coordinates) {
    return "<dependencyManagement>%s</dependencyManagement>%s"
        .formatted(dependencies(coordinates, true), dependencies(coordinates, false));
  }

  private static String dependencies(List<String> coordinates, boolean boms) {
    return coordinates.stream()
        .filter(each -> each.contains("-bom:") == boms)
        .map(each -> dependency(each, boms ? "<type>pom</type><scope>import</scope>" : ""))
        .collect(joining("\n", "<dependencies>", "</dependencies>"));
  }

  private static String dependency(String coordinates, String more) {
    String[] parts = coordinates.split(":");
    if (parts.length < 3 || parts.length > 4) {
      throw new IllegalArgumentException(coordinates + " is not group:artifact:version");
    }
    return """
        <dependency>
          <groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
          <classifier>%s</classifier>%s
        </dependency>"""
        .formatted(parts[0], parts[1], parts[2], parts.length > 3 ? parts[3] : "", more);
  }

  private static void writePom(Path folder, String body) {
    String pom =
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>dev.refscope.it</groupId><artifactId>%s</artifactId><version>1</version>
          <packaging>pom</packaging>
          %s
        </project>""";
    try {
      Files.createDirectories(folder);
      Files.writeString(folder.resolve("pom.xml"), pom.formatted(folder.getFileName(), body));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
