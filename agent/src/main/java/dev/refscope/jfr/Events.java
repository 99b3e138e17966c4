package dev.refscope.jfr;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;
import java.util.List;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;

/** The registered event types. Loading them is slow, so this class waits for a recorder. */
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
  void emit(Finding finding) {
    FindingEvent event =
        switch (finding.kind()) {
          case LEAK -> new FindingEvent.Leak();
          case RETAIN_CYCLE -> new FindingEvent.RetainCycle();
          case OVER_RELEASE -> new FindingEvent.OverRelease();
          case USE_AFTER_RELEASE -> new FindingEvent.UseAfterRelease();
          case POOL_MISUSE -> new FindingEvent.PoolMisuse();
          case GROWTH -> new FindingEvent.Growth();
        };
    if (event.isEnabled()) {
      event.run = run;
      event.describe(finding);
      strings.forget();
      event.commit();
    }
  }

  void emit(Snapshot snapshot) {
    if (new CensusEvent().isEnabled()) {
      strings.forget();
    }
    for (CensusRow row : snapshot.census()) {
      CensusEvent.emit(row, snapshot.statistics().scans(), run);
    }
    StatisticsEvent.emit(snapshot.statistics(), run);
  }

  void emitStatistics() {
    StatisticsEvent.emit(source.statistics(), run);
  }

  void updateTap() {
    strings.forget();
    source.tap(new EventTap());
  }

  void unregister() {
    FlightRecorder.removePeriodicEvent(atChunkEnd);
    TYPES.forEach(FlightRecorder::unregister);
  }
}
