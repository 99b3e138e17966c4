package dev.refscope.profile;

import java.util.Locale;

/** What a line in a profile can say about a class and its subclasses. */
public enum Directive {
  NAME(Words.NOTHING, 1, 1),
  COUNT(Words.FIELDS),
  WEAK_COUNT(Words.FIELDS),
  DOUBLED,
  RETAIN(Words.METHODS),
  RELEASE(Words.METHODS),
  RETAIN_WEAK(Words.METHODS),
  RELEASE_WEAK(Words.METHODS),
  REUSE(Words.METHODS),
  DEATH(Words.METHODS),
  GUARD(Words.METHODS),
  IMMORTAL(Words.METHODS),
  POOL_PUSH(Words.METHODS),
  POOL_POP(Words.METHODS),
  AUTORELEASE(Words.METHODS),
  HANDLE(Words.FIELDS, 1, 1),
  RECYCLED,
  NAMELESS,
  BYTES(Words.FIELDS),
  EXEMPT(Words.CONDITION, 0, 3),
  CONTAINER(Words.CONDITION, 0, 3),
  REPORTED,
  OWNS(Words.FIELDS),
  UNOWNED(Words.FIELDS),
  TRANSPARENT,
  CARRIER,
  FORWARDS(Words.FIELDS),
  UNTRACKED,
  UNFIT(Words.NOTHING, 0, Integer.MAX_VALUE),
  TAKES(Words.METHODS),
  LENDS(Words.METHODS),
  FILLS(Words.METHODS),
  FLUENT(Words.METHODS),
  VIEW(Words.METHODS);

  /** What the words after a keyword name, of the things that a class must have. */
  enum Words {
    METHODS,
    FIELDS,
    CONDITION,
    NOTHING
  }

  final Words names;
  final int leastWords;
  final int mostWords;

  Directive() {
    this(Words.NOTHING, 0, 0);
  }

  Directive(Words names) {
    this(names, 1, Integer.MAX_VALUE);
  }

  Directive(Words names, int leastWords, int mostWords) {
    this.names = names;
    this.leastWords = leastWords;
    this.mostWords = mostWords;
  }

  /** Whether it means nothing for a class without a count of its own. */
  boolean needsCount() {
    return switch (this) {
      case COUNT, WEAK_COUNT, DOUBLED, DEATH, REUSE, RECYCLED, HANDLE -> true;
      default -> false;
    };
  }

  /** The word that stands for it in a file. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
