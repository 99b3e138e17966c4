package dev.refscope.ledger;

import dev.refscope.hooks.Word;
import org.jspecify.annotations.Nullable;

/**
 * The two fields that the ledger has for each object: its {@link Word} and its {@link Life}. They
 * are in a <em>base</em>, which is the object itself or its {@link Cell}, at the offsets that a
 * <em>layout</em> packs together.
 */
final class Slots {
  private static final long WORD_OFFSET = 0xFFFF_FFFFL;

  private Slots() {}

  static long layout(Class<?> type, String wordField, String lifeField) {
    return Memory.UNSAFE.objectFieldOffset(type, lifeField) << 32
        | Memory.UNSAFE.objectFieldOffset(type, wordField);
  }

  static Object base(Object object, Shape shape) {
    return shape.layout > 0 ? object : Cells.of(object);
  }

  static long layout(Shape shape) {
    return shape.layout > 0 ? shape.layout : Cell.LAYOUT;
  }

  static long word(Object base, long layout) {
    return Memory.UNSAFE.getLong(base, layout & WORD_OFFSET);
  }

  static void setWord(Object base, long layout, long word) {
    Memory.UNSAFE.putLong(base, layout & WORD_OFFSET, word);
  }

  static boolean swapWord(Object base, long layout, long expected, long word) {
    return Memory.UNSAFE.compareAndSetLong(base, layout & WORD_OFFSET, expected, word);
  }

  static @Nullable Object rawLife(Object base, long layout) {
    return Memory.UNSAFE.getReference(base, layout >>> 32);
  }

  /**
   * The object's record, or null. Words are stored without a lock, so this is also where a word
   * that was written over the mark {@link Word#HELD} is moved into the record.
   */
  static @Nullable Life life(Object object, Object base, long layout) {
    // In this order, since a record is in its field before the word is marked.
    long word = Memory.UNSAFE.getLongAcquire(base, layout & WORD_OFFSET);
    Object raw = rawLife(base, layout);
    boolean held = Word.state(word) == Word.HELD;
    if (raw == null && !held) {
      return null;
    }
    if (raw instanceof Life life && life.refersTo(object) && (held || !life.ended)) {
      if (!held) {
        moveWord(base, layout, life);
      }
      return life;
    }
    if (raw instanceof Life original && !original.refersTo(object)) {
      // A clone or a spy has taken over the count of the object that it copied.
      original.exempt = true;
    }
    replace(object, base, layout, held ? Word.UNBORN : word);
    return null;
  }

  /** The word, wherever it is kept. */
  static long realWord(Object object, Object base, long layout) {
    long word = word(base, layout);
    Life life = Word.state(word) == Word.HELD ? life(object, base, layout) : null;
    return life != null ? life.word : word(base, layout);
  }

  /** The object's record, made now if it has none. */
  static Life ensureLife(Object object, Shape shape, Object base, long layout) {
    if (base instanceof Cell cell) {
      Cells.keep(object, cell);
    }
    while (true) {
      Life life = life(object, base, layout);
      if (life != null) {
        return life;
      }
      life = new Life(object, shape, word(base, layout));
      if (Memory.UNSAFE.compareAndSetReference(base, layout >>> 32, null, life)) {
        moveWord(base, layout, life);
        return life;
      }
    }
  }

  /** Ends and drops the record, if any, and stores the word in the base. */
  static void replace(Object object, Object base, long layout, long word) {
    setWord(base, layout, word);
    if (rawLife(base, layout) != null
        && Memory.UNSAFE.getAndSetReference(base, layout >>> 32, null) instanceof Life life
        && life.refersTo(object)) {
      life.end();
    }
  }

  private static void moveWord(Object base, long layout, Life life) {
    long known = life.word;
    long word = Memory.UNSAFE.getAndSetLong(base, layout & WORD_OFFSET, Word.HELD);
    // Storing a word that the record has already could undo a step that was taken since.
    if (Word.state(word) != Word.HELD && word != known) {
      life.word = word;
    }
  }
}
