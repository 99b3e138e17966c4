package bench.runner;

import bench.programs.LargeApplication;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/** Chooses the library classes that make {@link LargeApplication} an application of 2,000. */
final class ClassList {
  static final int SIZE = 2000;

  private static final Pattern LOADED_FROM_JAR =
      Pattern.compile("^(\\S+) source: file:.*", Pattern.MULTILINE);

  private ClassList() {}

  /**
   * Runs the application with every class of Netty and Reactor in a fixed random order, and keeps
   * the first that were loaded. That counts those that the server needs, and all supertypes.
   */
  static Path write(Fork fork) throws IOException {
    Path list = Files.write(fork.directory.resolve("classes.txt"), candidates());
    Path loaded = fork.directory.resolve("loaded.txt");
    List<String> logging = List.of("-Xlog:class+load:file=\"" + loaded + "\":none");
    try (Program application = new Program(fork, logging, LargeApplication.class, list)) {
      application.finish();
    }
    List<String> first =
        LOADED_FROM_JAR
            .matcher(Files.readString(loaded))
            .results()
            .map(line -> line.group(1))
            .limit(SIZE)
            .toList();
    if (first.size() < SIZE) {
      throw fork.failure("only " + first.size() + " classes could be loaded");
    }
    return Files.write(list, first);
  }

  private static List<String> candidates() throws IOException {
    List<String> names = new ArrayList<>();
    Path libraries = Plan.BENCHMARKS_JAR.resolveSibling("lib");
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(libraries, "{netty,reactor}-*.jar")) {
      for (Path path : jars) {
        try (JarFile jar = new JarFile(path.toFile())) {
          jar.stream()
              .map(JarEntry::getName)
              .filter(name -> name.endsWith(".class") && !name.contains("-"))
              .forEach(name -> names.add(name.replace(".class", "").replace('/', '.')));
        }
      }
    }
    Collections.sort(names);
    Collections.shuffle(names, new Random(1));
    return names;
  }
}
