package dev.refscope;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's stack of autoreleased objects, in linked pages. Pages start small, since there may
 * be a million virtual threads, and grow to a fixed size.
 */
final class PendingReleases {
  private static final int FIRST_PAGE = 16;
  private static final int FULL_PAGE = 1024;
  private static final int GROWTH = 4;

  private Page top = new Page(FIRST_PAGE);

  /** The top page's objects: one load fewer on the hot path. */
  private @Nullable Object[] slots = top.objects;

  private @Nullable Page spare;
  private int usedInTop;
  private long belowTop;
  private long highWaterMark;

  private static final class Page {
    final @Nullable Object[] objects;

    /** Release functions by slot; absent until the page gets a foreign object. */
    @Nullable Consumer<Object> @Nullable [] functions;

    @Nullable Page below;

    Page(int capacity) {
      objects = new Object[capacity];
    }

    @SuppressWarnings("unchecked")
    void setFunction(int slot, Consumer<Object> function) {
      if (functions == null) {
        functions = (Consumer<Object>[]) new Consumer<?>[objects.length];
      }
      functions[slot] = function;
    }

    @Nullable Consumer<Object> takeFunction(int slot) {
      if (functions == null) {
        return null;
      }
      Consumer<Object> function = functions[slot];
      functions[slot] = null;
      return function;
    }
  }

  /** Adds a {@link Counted}, or any object with its release function. */
  void add(Object object, @Nullable Consumer<Object> release) {
    if (usedInTop == slots.length) {
      addPage();
    }
    if (release != null) {
      top.setFunction(usedInTop, release);
    }
    slots[usedInTop++] = object;
  }

  /** The entry is gone before its release runs, which may throw or add entries. */
  void releaseNewest() {
    if (size() > highWaterMark) {
      highWaterMark = size();
    }
    int slot = --usedInTop;
    Object object = Objects.requireNonNull(slots[slot]);
    slots[slot] = null;
    Consumer<Object> release = top.takeFunction(slot);
    if (slot == 0) {
      removePage();
    }
    if (release == null) {
      ((Counted) object).drop(null);
    } else {
      release.accept(object);
    }
  }

  long size() {
    return belowTop + usedInTop;
  }

  long highWaterMark() {
    return Math.max(highWaterMark, size());
  }

  int pageCount() {
    int pages = spare == null ? 0 : 1;
    for (Page page = top; page != null; page = page.below) {
      pages++;
    }
    return pages;
  }

  private void addPage() {
    Page page = spare != null ? spare : new Page(Math.min(top.objects.length * GROWTH, FULL_PAGE));
    spare = null;
    page.below = top;
    top = page;
    slots = page.objects;
    belowTop += usedInTop;
    usedInTop = 0;
  }

  private void removePage() {
    Page below = top.below;
    if (below == null) {
      return;
    }
    // The larger page is kept, so that a loop that refills its pool soon stops allocating.
    if (spare == null || spare.objects.length < top.objects.length) {
      spare = top;
    }
    top.below = null;
    top = below;
    slots = below.objects;
    usedInTop = below.objects.length;
    belowTop -= usedInTop;
  }
}
