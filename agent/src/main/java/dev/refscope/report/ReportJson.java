package dev.refscope.report;

import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Statistics;
import dev.refscope.report.Report.Entry;
import dev.refscope.report.Report.PoolUse;
import dev.refscope.report.Report.Run;
import dev.refscope.report.Timeline.Sample;
import java.time.Duration;
import java.time.Instant;

/** A report as JSON, for users' tools and for the way from the agent to the command line. */
public final class ReportJson {
  private static final int FORMAT = 1;

  private ReportJson() {}

  public static Fields write(Report report) {
    return new Fields()
        .with("format", FORMAT)
        .with(
            "findings",
            report.entries(),
            e -> FindingJson.write(e.finding()).with("jvms", e.jvms()))
        .with("suppressed", report.suppressed())
        .with("unusedSuppressions", report.unusedSuppressions())
        .with("runs", report.runs(), ReportJson::write)
        .with("census", report.census(), ReportJson::write)
        .with("pools", report.pools(), ReportJson::write);
  }

  private static Fields write(Run run) {
    Statistics statistics = run.statistics();
    return new Fields()
        .with("run", run.name())
        .with("tracked", statistics.tracked())
        .with("live", statistics.live())
        .with("liveBytes", statistics.liveBytes())
        .with("dropped", statistics.dropped())
        .with("trails", statistics.trails())
        .with("scans", statistics.scans())
        .with("collections", statistics.collections())
        .with("scanNanos", statistics.scanTime().toNanos())
        .with("timeline", run.live(), ReportJson::write);
  }

  private static Fields write(Sample sample) {
    return new Fields()
        .with("time", sample.time().toString())
        .with("live", sample.objects())
        .with("liveBytes", sample.bytes());
  }

  private static Fields write(CensusRow row) {
    return new Fields()
        .with("objectClass", row.objectClass())
        .with("bornAt", row.bornAt())
        .with("objects", row.objects())
        .with("bytes", row.bytes());
  }

  private static Fields write(PoolUse use) {
    return new Fields()
        .with("thread", use.thread())
        .with("pools", use.pools())
        .with("objects", use.objects())
        .with("highWater", use.highWater())
        .with("depth", use.depth())
        .with("longestNanos", use.longest().toNanos());
  }

  public static Report read(Fields json) {
    return new Report(
        json.list("findings", f -> new Entry(FindingJson.read(f), (int) f.number("jvms"))),
        json.list("runs", ReportJson::run),
        json.list("census", ReportJson::row),
        json.list("pools", ReportJson::pool),
        (int) json.number("suppressed"),
        json.texts("unusedSuppressions"));
  }

  private static Run run(Fields json) {
    return new Run(
        json.text("run"),
        new Statistics(
            json.number("tracked"),
            json.number("live"),
            json.number("liveBytes"),
            json.number("dropped"),
            json.number("trails"),
            json.number("scans"),
            json.number("collections"),
            Duration.ofNanos(json.number("scanNanos"))),
        json.list(
            "timeline",
            s ->
                new Sample(
                    Instant.parse(s.text("time")), s.number("live"), s.number("liveBytes"))));
  }

  private static CensusRow row(Fields json) {
    return new CensusRow(
        json.text("objectClass"),
        json.text("bornAt"),
        json.number("objects"),
        json.number("bytes"));
  }

  private static PoolUse pool(Fields json) {
    return new PoolUse(
        json.text("thread"),
        json.number("pools"),
        json.number("objects"),
        json.number("highWater"),
        json.number("depth"),
        Duration.ofNanos(json.number("longestNanos")));
  }
}
