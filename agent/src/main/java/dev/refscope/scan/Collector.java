package dev.refscope.scan;

import dev.refscope.site.Notices;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import jdk.internal.misc.VM;
import org.jspecify.annotations.Nullable;

/**
 * Gets the collections that prove leaks. Unasked it starts only concurrent ones, and waits twice as
 * long after each.
 */
final class Collector {
  private static final long MAX_GAP = TimeUnit.MINUTES.toNanos(10);

  private final boolean mayCollect;
  private final Notices notices;
  private final long leastGap;
  private long gap;
  private long lastStart = System.nanoTime();
  private long started;
  private long finished;
  private boolean insisted;
  private @Nullable ConcurrentCollection concurrent;
  private boolean probed;
  private boolean hadCollection = true;

  Collector(boolean mayCollect, Duration interval, Notices notices) {
    this.mayCollect = mayCollect;
    this.notices = notices;
    leastGap = Math.max(2 * interval.toNanos(), TimeUnit.MILLISECONDS.toNanos(200));
    gap = leastGap;
  }

  long started() {
    return started;
  }

  /** The collections whose results a scan has seen. */
  long finished() {
    return finished;
  }

  /** Whether a concurrent collection can be had. */
  boolean canCollect() {
    if (!probed && mayCollect) {
      probed = true;
      concurrent = hasManagement() ? ConcurrentCollection.ofThisJvm() : null;
    }
    return concurrent != null;
  }

  /** Comes before each scan's sweep. */
  void beforeSweep() {
    if (concurrent == null || !concurrent.isRunning()) {
      finished = started;
    }
    // Calm earns the right to collect soon again.
    if (System.nanoTime() - lastStart > 4 * gap) {
      gap = Math.max(leastGap, gap / 2);
    }
  }

  /** Survivors are rising. */
  void suggest() {
    if (System.nanoTime() - lastStart >= gap && start()) {
      gap = Math.min(2 * gap, Math.max(MAX_GAP, leastGap));
      insisted = false;
    }
  }

  /** A warning is due that a collection might turn into proof. Says whether to wait for one. */
  boolean insist() {
    if (!insisted && start()) {
      insisted = true;
    }
    return started > finished;
  }

  /** Collects the whole heap, which may stop the world. */
  void collectFully() {
    WeakReference<Object> witness = new WeakReference<>(new Object());
    List<String> flags =
        Arrays.asList(Objects.requireNonNullElse(VM.getRuntimeArguments(), new String[0]));
    boolean disabled =
        flags.lastIndexOf("-XX:+DisableExplicitGC") > flags.lastIndexOf("-XX:-DisableExplicitGC");
    boolean partial = flags.contains("-XX:+ExplicitGCInvokesConcurrent");
    if ((disabled || partial) && hasManagement()) {
      // A class histogram collects fully whatever the flags say.
      ConcurrentCollection.diagnose(partial ? "gcClassHistogram" : "gcRun");
    } else {
      System.gc();
    }
    started++;
    hadCollection = witness.refersTo(null);
    if (!hadCollection) {
      notices.say(
          "this JVM gives no collection on request, so leaks are proved only by those that it makes itself");
    }
  }

  boolean hadCollection() {
    return hadCollection;
  }

  void stop() {
    if (concurrent != null) {
      concurrent.stop();
    }
  }

  private boolean start() {
    if (!canCollect() || concurrent == null || concurrent.isRunning()) {
      return false;
    }
    concurrent.start(notices);
    lastStart = System.nanoTime();
    started++;
    return true;
  }

  private static boolean hasManagement() {
    return ModuleLayer.boot().findModule("jdk.management").isPresent();
  }
}
