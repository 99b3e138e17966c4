package dev.refscope.it.harness;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** A main class and its class path, which always has the annotations and the counting library. */
public record Program(String mainClass, List<Path> classPath) {
  public static final int OLDEST_JAVA = 17;
  private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");

  /** A class that was compiled with the tests. */
  public static Program of(Class<?> main, String... libraries) {
    return new Program(main.getName(), classPath(Build.testClasses(), List.of(libraries)));
  }

  /** Compiles a single file, named after its main class, against Maven coordinates. */
  public static Program compile(Path source, String... libraries) {
    return compile(source, List.of(libraries), Jdk.current(), OLDEST_JAVA);
  }

  /** Compiles for a Java release, with the given JDK if the running one is too old for it. */
  public static Program compile(Path source, List<String> libraries, Jdk jdk, int release) {
    Path classes = Build.scratch("classes");
    List<Path> classPath = classPath(classes, libraries);
    List<String> arguments = new ArrayList<>(List.of("-g", "-proc:none", "-encoding", "UTF-8"));
    arguments.addAll(List.of("--release", String.valueOf(release), "-cp", Jvm.join(classPath)));
    arguments.addAll(List.of("-d", classes.toString(), source.toAbsolutePath().toString()));
    if (release <= Runtime.version().feature()) {
      javac(arguments).succeeded();
    } else {
      arguments.add(0, jdk.tool("javac"));
      Fork.run(classes, arguments).succeeded();
    }
    return new Program(mainClass(source), classPath);
  }

  private static Outcome javac(List<String> arguments) {
    StringWriter messages = new StringWriter();
    PrintWriter writer = new PrintWriter(messages);
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    int status = javac.run(writer, writer, arguments.toArray(String[]::new));
    return new Outcome(status, "", messages.toString());
  }

  private static List<Path> classPath(Path classes, List<String> libraries) {
    List<Path> classPath = new ArrayList<>(List.of(classes, Build.apiJar()));
    classPath.addAll(Libraries.classPath(libraries));
    return List.copyOf(classPath);
  }

  private static String mainClass(Path source) {
    String name = source.getFileName().toString().replace(".java", "");
    try {
      Matcher declared = PACKAGE.matcher(Files.readString(source));
      return declared.find() ? declared.group(1) + "." + name : name;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
