package dev.refscope.it.cases;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The short names that libraries.properties gives to coordinates. */
final class LibraryNames {
  private static final Properties NAMES = new Properties();

  static {
    try (Reader reader = Files.newBufferedReader(Cases.FOLDER.resolve("libraries.properties"))) {
      NAMES.load(reader);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private LibraryNames() {}

  /** One list of coordinates for each combination of versions that these words stand for. */
  static List<List<String>> expand(List<String> words) {
    if (words.isEmpty()) {
      return List.of(List.of());
    }
    String word = words.get(0);
    String versions = word.contains(":") ? word : NAMES.getProperty(word);
    if (versions == null) {
      throw new IllegalArgumentException(word + " is not in libraries.properties");
    }
    List<List<String>> combinations = new ArrayList<>();
    for (String version : versions.split("\\|")) {
      for (List<String> rest : expand(words.subList(1, words.size()))) {
        combinations.add(
            Stream.concat(Stream.of(version.strip().split("\\s+")), rest.stream()).toList());
      }
    }
    return combinations;
  }
}
