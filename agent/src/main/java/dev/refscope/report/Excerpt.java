package dev.refscope.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Shortens a long list to its two ends and the part around the item that matters most. */
final class Excerpt {
  private Excerpt() {}

  /**
   * Renders about {@code limit} items, with one mark for each longer run that is left out.
   *
   * @param gap renders the mark, given the length of the run
   */
  static <T, R> List<R> of(
      List<T> items, int limit, Predicate<T> matters, Function<T, R> item, IntFunction<R> gap) {
    int size = items.size();
    int end = limit / 4;
    int middle = limit - 2 * end;
    int focus = 0;
    while (focus < size && !matters.test(items.get(focus))) {
      focus++;
    }
    int from = Math.max(end, Math.min(focus - middle / 2, size - end - middle));
    List<R> result = new ArrayList<>();
    int skipped = 0;
    for (int i = 0; i < size; i++) {
      if (i < end || i >= size - end || (i >= from && i < from + middle)) {
        if (skipped > 0) {
          result.add(skipped == 1 ? item.apply(items.get(i - 1)) : gap.apply(skipped));
          skipped = 0;
        }
        result.add(item.apply(items.get(i)));
      } else {
        skipped++;
      }
    }
    return result;
  }
}
