package dev.refscope.report;

import dev.refscope.finding.Statistics;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;

/** Live objects over time, in bounded memory. Samples may come in any order. */
public final class Timeline {
  private static final int MAX_SAMPLES = 200;

  public record Sample(Instant time, long objects, long bytes) {}

  /** The highest sample of each period, so that thinning never hides a peak. */
  private final TreeMap<Long, Sample> peaks = new TreeMap<>();

  private long periodMillis = 1;

  public synchronized void add(Instant time, Statistics statistics) {
    keep(new Sample(time, statistics.live(), statistics.liveBytes()));
    while (peaks.size() > MAX_SAMPLES) {
      List<Sample> all = samples();
      peaks.clear();
      periodMillis *= 2;
      all.forEach(this::keep);
    }
  }

  private void keep(Sample sample) {
    long period = sample.time().toEpochMilli() / periodMillis;
    Sample peak = peaks.get(period);
    if (peak == null || peak.objects() <= sample.objects()) {
      peaks.put(period, sample);
    }
  }

  public synchronized List<Sample> samples() {
    return List.copyOf(peaks.values());
  }
}
