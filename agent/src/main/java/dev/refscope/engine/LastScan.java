package dev.refscope.engine;

import dev.refscope.finding.Snapshot;
import dev.refscope.scan.Scanner;
import dev.refscope.site.Notices;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the scan at exit on a daemon, so that no fault in it can keep the JVM from exiting. */
final class LastScan {
  private static final int MAX_SECONDS = 60;

  private final Scanner scanner;
  private final Notices notices;
  private @Nullable Snapshot result;

  LastScan(Scanner scanner, Notices notices) {
    this.scanner = scanner;
    this.notices = notices;
  }

  synchronized Snapshot result() {
    if (result == null) {
      Thread scan = notices.daemon("refscope-last-scan", scanner::finish);
      scan.start();
      try {
        TimeUnit.SECONDS.timedJoin(scan, MAX_SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      if (scan.isAlive()) {
        notices.say("the scan at exit did not end in " + MAX_SECONDS + " s; the totals are older");
      }
      result = scanner.last();
    }
    return result;
  }
}
