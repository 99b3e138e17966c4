package dev.refscope.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the text of a profile into a {@link Profiles}. */
final class ProfileParser {
  private static final Map<String, Directive> DIRECTIVES = new TreeMap<>();

  static {
    for (Directive directive : Directive.values()) {
      DIRECTIVES.put(directive.keyword(), directive);
    }
  }

  private final Profiles profiles;
  private final String source;
  private final boolean builtIn;
  private int lineNumber;
  private @Nullable Rule rule;

  ProfileParser(Profiles profiles, String source, boolean builtIn) {
    this.builtIn = builtIn;
    this.profiles = profiles;
    this.source = source;
  }

  void parse(String text) {
    for (String line : text.replace("\r\n", "\n").replace('\r', '\n').split("\n", -1)) {
      lineNumber++;
      List<String> words = words(line);
      if (!words.isEmpty()) {
        parseLine(words.get(0).toLowerCase(Locale.ROOT), words.subList(1, words.size()));
      }
    }
  }

  private static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    int end = line.indexOf('#') < 0 ? line.length() : line.indexOf('#');
    int start = 0;
    for (int at = 0; at <= end; at++) {
      if (at == end || separates(line.charAt(at))) {
        if (at > start) {
          words.add(line.substring(start, at));
        }
        start = at + 1;
      }
    }
    return words;
  }

  private static boolean separates(char c) {
    // The format characters include the byte order mark.
    return c == ','
        || c == '\t'
        || Character.isSpaceChar(c)
        || Character.getType(c) == Character.FORMAT;
  }

  private void parseLine(String keyword, List<String> words) {
    for (String word : words) {
      checkName(word);
    }
    switch (keyword) {
      case "library" -> {
        checkCount(keyword, words, 1, Integer.MAX_VALUE);
        for (String name : words) {
          profiles.addLibrary(name);
        }
      }
      case "streams" -> {
        checkCount(keyword, words, 1, Integer.MAX_VALUE);
        for (String name : words) {
          profiles.addStreams(name);
        }
      }
      case "relocatable" -> {
        checkCount(keyword, words, 2, 2);
        if (!words.get(1).startsWith(words.get(0) + ".")) {
          throw mistake("'relocatable' takes a package, then a class inside it");
        }
        profiles.addRelocatable(words.get(0), words.get(1));
      }
      case "class", "counted" -> {
        checkCount(keyword, words, 1, 1);
        if (!builtIn && !Spellings.isClass(words.get(0))) {
          throw mistake("'" + printable(words.get(0)) + "' is not the name of one class");
        }
        rule = profiles.ruleToFill(words.get(0));
        rule.namedAt(here());
        if (keyword.equals("counted")) {
          rule.markCounted();
        }
      }
      default -> parseDirective(keyword, words);
    }
  }

  private void parseDirective(String keyword, List<String> words) {
    Directive directive = DIRECTIVES.get(keyword);
    if (directive == null) {
      throw mistake(
          "unknown word '"
              + printable(keyword)
              + "'; a line starts with counted, class, library, relocatable, streams, "
              + String.join(", ", DIRECTIVES.keySet()));
    }
    if (rule == null) {
      throw mistake("'" + keyword + "' needs a 'counted CLASS' or 'class CLASS' line above it");
    }
    checkCount(keyword, words, directive.leastWords, directive.mostWords);
    if (directive.names == Directive.Words.CONDITION
        && !words.isEmpty()
        && (words.size() < 2 || !List.of("when", "unless").contains(words.get(0)))) {
      throw mistake(
          "'" + keyword + "' stands alone, or goes on with 'when FIELD' or 'unless FIELD'");
    }
    if (!builtIn) {
      checkSpelling(directive, words);
      checkOneMeaning(rule, directive, words);
    }
    rule.add(directive, words, here());
  }

  private void checkSpelling(Directive directive, List<String> words) {
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      boolean field =
          directive.names == Directive.Words.FIELDS
              || (directive.names == Directive.Words.CONDITION && at == 1);
      if (field && !Spellings.isField(word)) {
        throw mistake("'" + printable(word) + "' is not a field; write name or a path such as a.b");
      } else if (directive.names == Directive.Words.METHODS && !Spellings.isMethod(word)) {
        throw mistake("'" + printable(word) + "' is not a method; write name, name/2 or prefix*");
      }
    }
  }

  /** Of two meanings the first in {@link Rules#COUNTING} wins, which must leave the other a use. */
  private void checkOneMeaning(Rule about, Directive directive, List<String> words) {
    int rank = Rules.COUNTING.indexOf(directive);
    for (int other = 0; rank >= 0 && other < Rules.COUNTING.size(); other++) {
      Directive rival = Rules.COUNTING.get(other);
      for (String theirs : other == rank ? List.<String>of() : about.words(rival)) {
        for (String ours : words) {
          String hidden = other < rank ? ours : theirs;
          if (Spellings.covers(other < rank ? theirs : ours, hidden)) {
            throw mistake(
                "'"
                    + printable(hidden)
                    + "' is under both '"
                    + rival.keyword()
                    + "' and '"
                    + directive.keyword()
                    + "'");
          }
        }
      }
    }
  }

  private void checkName(String word) {
    for (int at = 0; at < word.length(); at++) {
      char c = word.charAt(at);
      if (Character.isISOControl(c)
          || (!Character.isJavaIdentifierPart(c) && ".*[]<>/".indexOf(c) < 0)) {
        throw mistake(
            "'"
                + printable(word)
                + "' is not a name; write names alone, without quotes or parentheses");
      }
    }
  }

  private void checkCount(String keyword, List<String> words, int least, int most) {
    if (words.size() < least) {
      throw mistake(
          "'" + keyword + "' needs " + (least == 1 ? "a name" : least + " names") + " after it");
    }
    if (words.size() > most) {
      throw mistake("'" + words.get(most) + "' is one word too many for '" + keyword + "'");
    }
  }

  private static String printable(String word) {
    return word.substring(0, Math.min(word.length(), 60)).replaceAll("\\p{Cntrl}", "?");
  }

  private IllegalArgumentException mistake(String what) {
    return new IllegalArgumentException(here().complaint(what));
  }

  private Origin here() {
    return new Origin(source, lineNumber, builtIn);
  }
}
