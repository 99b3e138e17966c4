package dev.refscope.agent;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** The agent's options. Parsed without regular expressions or lambdas, which slow start-up. */
final class Options {
  private static final List<String> NAMES =
      List.of("interval", "jfr", "app", "track", "profile", "collect", "suppress");
  private static final Duration MIN_INTERVAL = Duration.ofMillis(10);
  private static final Duration MAX_INTERVAL = Duration.ofHours(24);

  final String text;
  Duration interval = Duration.ofSeconds(5);
  @Nullable Path jfr;
  boolean mayCollect = true;
  final List<String> app = new ArrayList<>();
  final List<String> track = new ArrayList<>();
  final List<Path> profiles = new ArrayList<>();
  final List<Path> suppress = new ArrayList<>();

  private final Set<String> given = new HashSet<>();

  private final Path base;

  private Options(String text, Path base) {
    this.text = text;
    this.base = base;
  }

  /**
   * Parses {@code name=value,...}, in which relative paths start from {@code base}.
   *
   * @throws IllegalArgumentException with a message for the user that names the option
   */
  static Options parse(String text, Path base) {
    Options options = new Options(text, base);
    for (String option : split(text, ",")) {
      int equals = option.indexOf('=');
      String name = (equals < 0 ? option : option.substring(0, equals)).strip();
      if (!NAMES.contains(name)) {
        throw unknown(name, equals < 0 && !options.given.isEmpty());
      }
      String value = equals < 0 ? "" : option.substring(equals + 1).strip();
      try {
        options.set(name, value);
      } catch (IllegalArgumentException e) {
        String reason = e instanceof InvalidPathException p ? p.getReason() : e.getMessage();
        throw new IllegalArgumentException("bad option '" + option + "': " + reason, e);
      }
    }
    return options;
  }

  private void set(String name, String value) {
    if (value.isEmpty()) {
      throw new IllegalArgumentException("it needs a value, as in " + name + "=...");
    }
    boolean repeated = !given.add(name);
    switch (name) {
      case "app" -> app.addAll(javaNames(value));
      case "track" -> track.addAll(classNames(value));
      case "profile" -> profiles.addAll(files(value));
      case "suppress" -> suppress.addAll(files(value));
      default -> setOnce(name, value, repeated);
    }
  }

  private void setOnce(String name, String value, boolean repeated) {
    if (repeated) {
      throw new IllegalArgumentException(name + " may be given only once");
    }
    switch (name) {
      case "interval" -> interval = interval(value);
      case "collect" -> mayCollect = mayCollect(value);
      default ->
          jfr = base.resolve(value.replace("%p", Long.toString(ProcessHandle.current().pid())));
    }
  }

  private static boolean mayCollect(String value) {
    if (!value.equals("auto") && !value.equals("never")) {
      throw new IllegalArgumentException("expected auto or never");
    }
    return value.equals("auto");
  }

  private static Duration interval(String value) {
    int end = 0;
    while (end < value.length() && "0123456789.".indexOf(value.charAt(end)) >= 0) {
      end++;
    }
    String expected = "expected a time from 10ms to 24h with its unit, such as 100ms, 5s or 2m";
    long unitMillis =
        switch (value.substring(end).strip()) {
          case "ms" -> 1;
          case "s" -> 1000;
          case "m" -> 60_000;
          case "h" -> 3_600_000;
          default -> throw new IllegalArgumentException(expected);
        };
    Duration time;
    try {
      time =
          Duration.ofMillis(Math.round(Double.parseDouble(value.substring(0, end)) * unitMillis));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(expected, e);
    }
    if (time.compareTo(MIN_INTERVAL) < 0 || time.compareTo(MAX_INTERVAL) > 0) {
      throw new IllegalArgumentException(expected);
    }
    return time;
  }

  private static List<String> classNames(String value) {
    if (value.indexOf('*') >= 0) {
      throw new IllegalArgumentException(
          "it takes no pattern; name each class or a common supertype, with + between several");
    }
    return javaNames(value);
  }

  private static List<String> javaNames(String value) {
    List<String> names = split(value, "+;");
    for (String name : names) {
      for (int i = 0; i < name.length(); i++) {
        char c = name.charAt(i);
        if (!Character.isJavaIdentifierPart(c) && c != '.' && c != '*') {
          throw new IllegalArgumentException(
              "expected names such as com.acme, with + between several");
        }
      }
    }
    return names;
  }

  private List<Path> files(String value) {
    // A file's own name may have a plus in it.
    List<String> names = Files.exists(base.resolve(value)) ? List.of(value) : split(value, "+;");
    List<Path> files = new ArrayList<>();
    for (String name : names) {
      Path file = base.resolve(name);
      if (!Files.exists(file)) {
        throw new IllegalArgumentException("there is no file " + file.toAbsolutePath());
      }
      files.add(file);
    }
    return files;
  }

  private static List<String> split(String text, String separators) {
    List<String> parts = new ArrayList<>();
    for (StringTokenizer all = new StringTokenizer(text, separators); all.hasMoreTokens(); ) {
      String part = all.nextToken().strip();
      if (!part.isEmpty()) {
        parts.add(part);
      }
    }
    return parts;
  }

  private static IllegalArgumentException unknown(String name, boolean mayBeAValue) {
    String nearest = Spelling.nearest(name, NAMES);
    String all = "the options are " + String.join(", ", NAMES);
    String hint = mayBeAValue ? "put + between several values, not a comma; " + all : all;
    return new IllegalArgumentException(
        "unknown option '"
            + name
            + "': "
            + (nearest == null ? hint : "did you mean '" + nearest + "'?"));
  }
}
