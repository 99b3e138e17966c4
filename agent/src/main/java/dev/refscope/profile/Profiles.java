package dev.refscope.profile;

import dev.refscope.code.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The built-in profiles and the user's: rules by class, and which packages are libraries. */
public final class Profiles {
  private static final List<String> BUILT_IN =
      List.of("refscope", "netty", "spring", "armeria", "lucene", "arrow", "jetty", "opensearch");
  private static final int MAX_FILE_BYTES = 1 << 20;

  /** A package that shading may move. Its last level survives, and so does the anchor class. */
  private record Relocatable(String home, String lastLevel, String anchor) {}

  private final Map<String, Rule> rules = new HashMap<>();
  private final List<String> libraryTrees = new ArrayList<>();
  private final Set<String> libraryPackages = new HashSet<>();
  private final List<String> streamTrees = new ArrayList<>();
  private final List<Relocatable> relocatables = new ArrayList<>();
  private final Set<String> markers = new LinkedHashSet<>();
  private final Set<String> usersClasses = new LinkedHashSet<>();
  private final Set<String> shadedHomes = ConcurrentHashMap.newKeySet();
  private boolean builtInsRead;

  private Profiles() {}

  /**
   * Reads the built-in profiles, the given files, and classes to track by their usual names.
   *
   * @throws IllegalArgumentException naming the file and line of a mistake
   */
  public static Profiles load(List<Path> files, List<String> tracked) {
    Profiles profiles = new Profiles();
    for (String name : BUILT_IN) {
      try (InputStream in = Profiles.class.getResourceAsStream(name + ".profile")) {
        new ProfileParser(profiles, name, true)
            .parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    profiles.builtInsRead = true;
    for (Rule rule : profiles.rules.values()) {
      // A framework's own types for a library's objects.
      if (!profiles.isLibrary(rule.className())
          && (rule.has(Directive.CARRIER)
              || rule.has(Directive.FORWARDS)
              || rule.has(Directive.RELEASE))) {
        profiles.addMarker(rule.className());
      }
    }
    for (Path file : files) {
      new ProfileParser(profiles, file.toString(), false).parse(read(file));
    }
    for (String className : tracked) {
      profiles.ruleToFill(className).markCounted();
    }
    return profiles;
  }

  private static String read(Path file) {
    try {
      if (Files.size(file) > MAX_FILE_BYTES) {
        throw new IllegalArgumentException("profile " + file + " is over the limit of 1 MiB");
      }
      return Files.readString(file);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("profile " + file + " does not exist", e);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(
          "profile " + file + " is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "profile " + file + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** The rule for exactly this class, which may be a shaded copy. */
  public @Nullable Rule rule(String name) {
    return rules.get(unshaded(name));
  }

  /** Whether the class belongs to a counting library. */
  public boolean isLibrary(String name) {
    String original = unshaded(name);
    return isInAny(original, libraryTrees) || libraryPackages.contains(Names.packageOf(original));
  }

  private static boolean isInAny(String name, List<String> trees) {
    for (String tree : trees) {
      if (name.startsWith(tree) || isClassOf(name, tree)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the items of the class's generic streams may be counted objects. */
  public boolean isInStreams(String name) {
    return isInAny(name, streamTrees);
  }

  /** Whether a tree's name is in fact that of this class, or of one that it is nested in. */
  private static boolean isClassOf(String name, String tree) {
    int end = tree.length() - 1;
    return name.regionMatches(0, tree, 0, end) && (name.length() == end || name.charAt(end) == '$');
  }

  /** Whether a constant pool, read as Latin-1 text, may name a class that a profile covers. */
  public boolean isMentionedIn(String constantPool) {
    for (String marker : markers) {
      if (constantPool.contains(marker)) {
        return true;
      }
    }
    return false;
  }

  /** The classes that the user's own profiles and {@code track=} name. */
  public Set<String> usersClasses() {
    return Collections.unmodifiableSet(usersClasses);
  }

  /** The rule for one of {@link #usersClasses}. */
  public Rule usersRule(String name) {
    return Objects.requireNonNull(rules.get(name));
  }

  /** The name that the class had before shading. */
  public String unshaded(String name) {
    for (Relocatable each : relocatables) {
      for (int at = name.indexOf(each.lastLevel);
          at >= 0;
          at = name.indexOf(each.lastLevel, at + 1)) {
        int end = at + each.lastLevel.length();
        if (name.startsWith(each.home, end - each.home.length())
            || shadedHomes.contains(name.substring(0, end))) {
          return end == each.home.length() && name.startsWith(each.home)
              ? name
              : each.home + name.substring(end);
        }
      }
    }
    return name;
  }

  /** The anchor classes to look for, by home, if this class were in a renamed copy of a library. */
  Map<String, String> possibleHomes(String name) {
    Map<String, String> anchors = new HashMap<>();
    for (Relocatable each : relocatables) {
      int at = name.lastIndexOf(each.lastLevel);
      if (at >= 0 && unshaded(name).equals(name) && !name.startsWith(each.home)) {
        String home = name.substring(0, at + each.lastLevel.length());
        anchors.put(home, home + each.anchor);
      }
    }
    return anchors;
  }

  void addShadedHome(String home) {
    shadedHomes.add(home);
  }

  Rule ruleToFill(String className) {
    String name = className.replace('.', '/');
    if (builtInsRead) {
      usersClasses.add(name);
      addMarker(name);
    }
    rules.putIfAbsent(name, new Rule(name));
    return Objects.requireNonNull(rules.get(name));
  }

  void addLibrary(String packageName) {
    String path = packageName.replace('.', '/');
    if (path.endsWith("/*")) {
      libraryPackages.add(Names.packageOf(path));
      addMarker(Names.packageOf(path));
    } else {
      libraryTrees.add(path + "/");
      addMarker(path + "/");
    }
  }

  void addStreams(String packageName) {
    streamTrees.add(packageName.replace('.', '/') + "/");
  }

  void addRelocatable(String packageName, String anchor) {
    String home = packageName.replace('.', '/') + "/";
    String lastLevel = packageName.substring(packageName.lastIndexOf('.') + 1) + "/";
    relocatables.add(
        new Relocatable(home, lastLevel, anchor.replace('.', '/').substring(home.length())));
    markers.remove(home);
    addMarker(lastLevel);
  }

  private void addMarker(String name) {
    String marker = new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    if (!isMentionedIn(marker)) {
      markers.add(marker);
    }
  }
}
