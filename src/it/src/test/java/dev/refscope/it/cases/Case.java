package dev.refscope.it.cases;

import static java.util.stream.Collectors.joining;

import dev.refscope.it.cases.Expectation.FieldPattern;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.regex.Pattern;

/** A program that says in its comments which findings it must give. */
record Case(Path source, Header header) {
  static Case read(Path source) {
    try {
      List<String> lines = Files.readAllLines(source);
      Case read = new Case(source, new Header(lines));
      Markers.read(source, lines).forEach(read::expectSuspect);
      return read;
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(source + ": " + e.getMessage(), e);
    }
  }

  private void expectSuspect(int number, SortedSet<Integer> lines) {
    if (number < 1 || number > header.expectations().size()) {
      throw new IllegalArgumentException("line " + lines.first() + " marks no expected finding");
    }
    String file = Pattern.quote("(" + source.getFileName() + ":");
    String anyLine = lines.stream().map(String::valueOf).collect(joining("|", "(", ")\\)"));
    FieldPattern marked =
        new FieldPattern("suspect", Pattern.compile(file + anyLine), "be on a line of " + lines);
    header.expectations().get(number - 1).patterns().add(marked);
  }

  /** The folder and the class, such as netty/DroppedFrame. */
  String name() {
    return source.getParent().getFileName()
        + "/"
        + source.getFileName().toString().replace(".java", "");
  }

  int oldestJava() {
    return header.words("jdk").stream()
        .mapToInt(Integer::parseInt)
        .max()
        .orElse(Program.OLDEST_JAVA);
  }

  /** This case as written and fixed, on each version of its libraries. */
  List<Trial> trials(Jdk jdk) {
    List<Trial> trials = new ArrayList<>();
    if (jdk.feature() >= oldestJava()
        && header.words("newest").stream()
            .allMatch(last -> jdk.feature() <= Integer.parseInt(last))) {
      for (List<String> libraries : LibraryNames.expand(header.words("libraries"))) {
        trials.add(new Trial(this, jdk, false, libraries));
        if (!header.expectations().isEmpty()) {
          trials.add(new Trial(this, jdk, true, libraries));
        }
      }
    }
    return trials;
  }

  /** The artifacts that have the bug, or their mended versions. */
  List<String> releases(boolean mended) {
    List<String> releases = new ArrayList<>(header.words("release"));
    for (int i = 0; mended && i < releases.size(); i++) {
      releases.set(i, releases.get(i).replaceFirst("[^:]+$", header.words("mended").get(i)));
    }
    return releases;
  }
}
