package dev.refscope.jfr;

import dev.refscope.finding.Statistics;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name(StatisticsEvent.NAME)
@Label("Statistics")
@Description("The agent's counters, after each scan and at the end of a recording")
@Category("Refscope")
@Registered(false)
@StackTrace(false)
@Period("endChunk")
final class StatisticsEvent extends Event {
  static final String NAME = "refscope.Statistics";
  static final String RUN = "The process id and a random number, which tell JVMs apart";

  @Label("Live")
  @Description("Objects that have a count now")
  long live;

  @Label("Live Size")
  @Description("The size of the live objects, where it is known")
  @DataAmount
  long liveBytes;

  @Label("Tracked")
  @Description("Lives so far; a pooled object has many")
  long tracked;

  @Label("Dropped")
  @Description("Lives given up to spare the application's memory")
  long dropped;

  @Label("Scan Time")
  @Description("How long the last scan took")
  @Timespan
  long scanTime;

  @Label("Scans")
  @Description("Scans so far")
  long scans;

  @Label("Collections")
  @Description("Garbage collections that the agent asked for")
  long collections;

  @Label("Trails")
  @Description("Distinct histories in the ledger")
  long trails;

  @Label("Run")
  @Description(RUN)
  String run = "";

  static StatisticsEvent of(Statistics statistics, String run) {
    StatisticsEvent event = new StatisticsEvent();
    event.live = statistics.live();
    event.liveBytes = statistics.liveBytes();
    event.tracked = statistics.tracked();
    event.dropped = statistics.dropped();
    event.scanTime = statistics.scanTime().toNanos();
    event.scans = statistics.scans();
    event.collections = statistics.collections();
    event.trails = statistics.trails();
    event.run = run;
    return event;
  }
}
