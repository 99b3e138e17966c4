package dev.refscope.it.cases;

import dev.refscope.it.cases.Expectation.FieldPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code // key: value} lines of the comment that opens a case. */
final class Header {
  private static final Pattern ENTRY = Pattern.compile("//( +)([a-z]\\w*): (.+)");
  private static final Set<String> KEYS =
      Set.of(
          "libraries",
          "release",
          "mended",
          "options",
          "flags",
          "jdk",
          "source",
          "misblamed",
          "newest");

  private final Map<String, List<String>> words = new HashMap<>();
  private final List<Expectation> expectations = new ArrayList<>();
  private boolean expectsNothing;

  Header(List<String> lines) {
    lines.stream()
        .takeWhile(line -> line.startsWith("//"))
        .map(ENTRY::matcher)
        .filter(Matcher::matches)
        .forEach(entry -> add(entry.group(1).length() > 1, entry.group(2), entry.group(3).strip()));
    if (expectsNothing != expectations.isEmpty()) {
      throw new IllegalArgumentException("expect either findings or nothing");
    }
    if (words("release").size() != words("mended").size()) {
      throw new IllegalArgumentException("each release needs its mended version");
    }
  }

  private void add(boolean indented, String key, String value) {
    if (indented && !expectations.isEmpty()) {
      FieldPattern pattern = new FieldPattern(key, Pattern.compile(value), "match " + value);
      expectations.get(expectations.size() - 1).patterns().add(pattern);
    } else if (key.equals("expect") && value.equals("nothing")) {
      expectsNothing = true;
    } else if (key.equals("expect")) {
      expectations.add(new Expectation(List.of(value.split(" or ")), new ArrayList<>()));
    } else if (KEYS.contains(key)) {
      words.computeIfAbsent(key, unused -> new ArrayList<>()).addAll(List.of(value.split(" +")));
    } else {
      throw new IllegalArgumentException("unknown key " + key + "; there are expect and " + KEYS);
    }
  }

  /** The words of every line with this key. */
  List<String> words(String key) {
    return words.getOrDefault(key, List.of());
  }

  List<Expectation> expectations() {
    return expectations;
  }
}
