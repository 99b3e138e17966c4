package dev.refscope.jfr;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.finding.Snapshot;
import java.util.List;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;

/** The event types in the JVM's recorder. Registering is slow, so it waits for a recorder. */
final class Events {
  static final List<Class<? extends Event>> TYPES =
      List.of(
          FindingEvent.Leak.class,
          FindingEvent.RetainCycle.class,
          FindingEvent.OverRelease.class,
          FindingEvent.UseAfterRelease.class,
          FindingEvent.PoolMisuse.class,
          FindingEvent.Growth.class,
          StatisticsEvent.class,
          CensusEvent.class,
          BirthEvent.class,
          CountEvent.Retain.class,
          CountEvent.Release.class,
          AutoreleaseScopeEvent.class);

  private final String run;
  private final Source source;
  private final Runnable atChunkEnd;
  private final PooledStrings strings;

  Events(Source source, Runnable atChunkEnd) {
    this.run = source.run();
    this.source = source;
    this.atChunkEnd = atChunkEnd;
    strings = new PooledStrings(source);
    TYPES.forEach(FlightRecorder::register);
    FlightRecorder.addPeriodicEvent(StatisticsEvent.class, atChunkEnd);
  }

  /**
   * Not in FindingEvent: the recorder links that class while it loads a subclass, and verifying
   * this switch there would load the same subclass again.
   */
  static FindingEvent blank(Kind kind) {
    return switch (kind) {
      case LEAK -> new FindingEvent.Leak();
      case RETAIN_CYCLE -> new FindingEvent.RetainCycle();
      case OVER_RELEASE -> new FindingEvent.OverRelease();
      case USE_AFTER_RELEASE -> new FindingEvent.UseAfterRelease();
      case POOL_MISUSE -> new FindingEvent.PoolMisuse();
      case GROWTH -> new FindingEvent.Growth();
    };
  }

  void emit(Finding finding) {
    FindingEvent event = blank(finding.kind());
    if (event.isEnabled()) {
      event.describe(finding, run);
      strings.forget();
      event.commit();
    }
  }

  void emit(Snapshot snapshot) {
    if (new CensusEvent().isEnabled()) {
      strings.forget();
    }
    for (CensusRow row : snapshot.census()) {
      CensusEvent.of(row, snapshot.statistics().scans(), run).commit();
    }
    StatisticsEvent.of(snapshot.statistics(), run).commit();
  }

  void emitStatistics() {
    StatisticsEvent.of(source.statistics(), run).commit();
  }

  void forgetStrings() {
    strings.forget();
  }

  void unregister() {
    FlightRecorder.removePeriodicEvent(atChunkEnd);
    TYPES.forEach(FlightRecorder::unregister);
  }
}
