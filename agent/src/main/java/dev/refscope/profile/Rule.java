package dev.refscope.profile;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What profiles and annotations say about one class. Complete before it is shared. */
public final class Rule {
  private final Map<Directive, List<List<String>>> lines = new EnumMap<>(Directive.class);
  private final String className;
  private final List<Line> said = new ArrayList<>();
  private boolean counted;
  private boolean annotated;
  private @Nullable Origin origin;

  Rule(String className) {
    this.className = className;
  }

  /** The internal name, before any shading. */
  public String className() {
    return className;
  }

  /** Whether the class is meant to keep a count of its own. */
  public boolean isCounted() {
    return counted;
  }

  /** The first line of a user's profile that names the class, or null. */
  public @Nullable Origin origin() {
    return origin;
  }

  /** Where the first line with this directive stands, or null if not in a profile. */
  public @Nullable Origin origin(Directive directive) {
    for (Line line : said) {
      if (line.directive() == directive) {
        return line.origin();
      }
    }
    return null;
  }

  /** The lines from the user's own profiles. */
  public List<Line> usersLines() {
    List<Line> users = new ArrayList<>();
    for (Line line : said) {
      Origin from = line.origin();
      if (from != null && !from.builtIn()) {
        users.add(line);
      }
    }
    return users;
  }

  /** Whether annotations made the class a counted one, and not a profile or an option. */
  public boolean isAnnotated() {
    return annotated;
  }

  public boolean has(Directive directive) {
    return lines.containsKey(directive);
  }

  /** The words of each line with this directive. */
  public List<List<String>> lines(Directive directive) {
    return lines.getOrDefault(directive, List.of());
  }

  /** The words of all lines with this directive. */
  public List<String> words(Directive directive) {
    List<String> words = new ArrayList<>();
    for (List<String> line : lines(directive)) {
      words.addAll(line);
    }
    return words;
  }

  /**
   * Whether a method is listed: as {@code name}, {@code name/ARITY}, {@code prefix*}, or with its
   * descriptor.
   */
  public boolean lists(Directive directive, String method, String descriptor) {
    for (List<String> line : lines(directive)) {
      for (String word : line) {
        if (matches(word, method, descriptor)) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean matches(String word, String method, String descriptor) {
    if (word.endsWith("*")) {
      return method.regionMatches(0, word, 0, word.length() - 1);
    }
    return word.startsWith(method)
        && (word.equals(method)
            || word.equals(method + descriptor)
            || word.equals(method + "/" + Type.getArgumentCount(descriptor)));
  }

  void markCounted() {
    counted = true;
  }

  void markAnnotated() {
    counted = true;
    annotated = true;
  }

  void namedAt(Origin line) {
    origin = origin == null && !line.builtIn() ? line : origin;
  }

  void add(Directive directive, List<String> words) {
    add(directive, words, null);
  }

  void add(Directive directive, List<String> words, @Nullable Origin from) {
    said.add(new Line(directive, List.copyOf(words), from));
    List<List<String>> known = new ArrayList<>(lines(directive));
    known.add(List.copyOf(words));
    lines.put(directive, known);
  }
}
