package bench.runner;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** One figure from each fork, by variant or another key. The median of nothing is NaN. */
final class Samples<K> {
  private final Map<K, DescriptiveStatistics> byKey = new HashMap<>();

  void add(K key, double value) {
    of(key).addValue(value);
  }

  boolean has(K key) {
    return of(key).getN() > 0;
  }

  double median(K key) {
    return of(key).getPercentile(50);
  }

  /** The median with the range of the forks, which shows how far to trust it. */
  String describe(K key) {
    DescriptiveStatistics forks = of(key);
    String median = Table.number(median(key));
    return forks.getN() < 2
        ? median
        : median
            + " ("
            + Table.number(forks.getMin())
            + " to "
            + Table.number(forks.getMax())
            + ")";
  }

  private DescriptiveStatistics of(K key) {
    return byKey.computeIfAbsent(key, unused -> new DescriptiveStatistics());
  }
}
