package dev.refscope.suppress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refscope.finding.Finding;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The findings that a user has chosen not to hear of. Safe for use by several threads. */
public final class Suppressions {
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final int MAX_ENTRY_LENGTH = 1000;

  private final List<Suppression> entries;
  private final Set<Suppression> matched = ConcurrentHashMap.newKeySet();

  private Suppressions(List<Suppression> entries) {
    this.entries = new CopyOnWriteArrayList<>(entries);
  }

  /**
   * Reads these files; with none, nothing is suppressed.
   *
   * @throws IllegalArgumentException with a message for the user, naming the file and line
   */
  public static Suppressions read(List<Path> files) {
    List<Suppression> entries = new ArrayList<>();
    for (Path file : files) {
      int number = 0;
      for (String line : text(file).lines().toList()) {
        number++;
        String entry = line.split("#", 2)[0].replaceAll("[\\h\\uFEFF\\u200B]+", " ").strip();
        if (entry.length() > MAX_ENTRY_LENGTH) {
          throw new IllegalArgumentException(
              file + ":" + number + ": longer than " + MAX_ENTRY_LENGTH + " characters");
        }
        if (!entry.isEmpty()) {
          entries.add(Suppression.parse(file, number, entry));
        }
      }
    }
    return new Suppressions(entries);
  }

  private static String text(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new IllegalArgumentException(file + ": a suppression file may have at most 1 MiB");
      }
      String text = new String(bytes, UTF_8);
      if (text.indexOf('\0') >= 0) {
        throw new IllegalArgumentException(file + ": save the suppression file as UTF-8 text");
      }
      return text;
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read the suppression file " + e.getMessage(), e);
    }
  }

  /** Takes over the other's entries, except those that are here already. */
  public void add(Suppressions other) {
    Set<String> known = new HashSet<>();
    entries.forEach(entry -> known.add(entry.toString()));
    entries.addAll(other.entries.stream().filter(e -> !known.contains(e.toString())).toList());
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Whether any entry matches. Every entry that does counts as used. */
  public boolean suppresses(Finding finding) {
    boolean any = false;
    for (Suppression entry : entries) {
      if (entry.matches(finding)) {
        matched.add(entry);
        any = true;
      }
    }
    return any;
  }

  /** The entries that have matched nothing so far, each as {@code FILE:LINE: ENTRY}. */
  public List<String> unused() {
    return entries.stream().filter(e -> !matched.contains(e)).map(Suppression::toString).toList();
  }
}
