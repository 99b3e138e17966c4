package dev.refscope.profile;

import java.util.Locale;

/** What a line in a profile can say about a class and its subclasses. */
public enum Directive {
  NAME(1, 1),
  COUNT(1),
  WEAK_COUNT(1),
  DOUBLED(0, 0),
  RETAIN(1),
  RELEASE(1),
  RETAIN_WEAK(1),
  RELEASE_WEAK(1),
  REUSE(1),
  DEATH(1),
  GUARD(1),
  IMMORTAL(1),
  POOL_PUSH(1),
  POOL_POP(1),
  AUTORELEASE(1),
  HANDLE(1, 1),
  RECYCLED(0, 0),
  NAMELESS(0, 0),
  BYTES(1),
  EXEMPT(0, 3),
  CONTAINER(0, 3),
  REPORTED(0, 0),
  OWNS(1),
  UNOWNED(1),
  TRANSPARENT(0, 0),
  CARRIER(0, 0),
  FORWARDS(1),
  UNTRACKED(0, 0),
  TAKES(1),
  LENDS(1),
  FILLS(1),
  FLUENT(1),
  VIEW(1);

  final int leastWords;
  final int mostWords;

  Directive(int leastWords) {
    this(leastWords, Integer.MAX_VALUE);
  }

  Directive(int leastWords, int mostWords) {
    this.leastWords = leastWords;
    this.mostWords = mostWords;
  }

  /** The word that stands for it in a file. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
