package dev.refscope.report;

import dev.refscope.finding.Blame;
import dev.refscope.finding.CensusRow;
import dev.refscope.finding.Consequence;
import dev.refscope.finding.Cycle;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.finding.Moment;
import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Hand-built findings. Each setter changes one thing about a plain leak. */
public final class Samples {
  public static final String HOSTILE =
      "</pre><img src=x onerror=alert(1)>\"'&amp;\033[2J\u009b\u202e\nforged";
  public static final String SUSPECT = "com.acme.Upload.read(Upload.java:31)";

  private Kind kind = Kind.LEAK;
  private String fingerprint = "7f3a9c1e";
  private boolean certain = true;
  private String objectClass = "io.netty.buffer.PooledByteBuf";
  private long objects = 3;
  private String suspect = SUSPECT;
  private Cycle cycle;
  private List<String> supersedes = List.of();
  private List<Moment> history =
      List.of(
          new Moment("created", "com.acme.Decoder.decode(Decoder.java:12)", "io-1", 1, false),
          new Moment("retained", SUSPECT, "io-1", 1, true),
          new Moment("released", "com.acme.Store.put(Store.java:8)", "worker-2", -1, false));

  public static Samples leak() {
    return new Samples();
  }

  public static Samples cycle() {
    return leak()
        .objectClass("com.acme.Download")
        .fingerprint("0badc0de")
        .loop(
            1,
            List.of(
                new Cycle.Link(".onDone", "lambda at com.acme.Download.start(Download.java:25)", 1),
                new Cycle.Link("captures this", "com.acme.Download", 1)));
  }

  /** A cycle in which no link repeats the one before it. */
  public static Samples ring(int members) {
    return leak()
        .objectClass("com.acme.Node")
        .fingerprint("0000beef")
        .loop(
            members,
            IntStream.range(0, members)
                .mapToObj(i -> new Cycle.Link(i % 2 == 0 ? ".left" : ".right", "com.acme.Node", 1))
                .toList());
  }

  public static Samples hostile() {
    return leak()
        .objectClass(HOSTILE)
        .suspect(HOSTILE)
        .history(List.of(new Moment(HOSTILE, HOSTILE, HOSTILE, 1, true)))
        .loop(1, List.of(new Cycle.Link(HOSTILE, HOSTILE, 1)));
  }

  public static List<Finding> many(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> leak().fingerprint("%08x".formatted(i)).objects(i + 1).build())
        .toList();
  }

  public static Statistics statistics(long live) {
    return new Statistics(1200, live, live * 4096, 0, 9, 4, 1, Duration.ofMillis(3));
  }

  public static Snapshot snapshot(Finding... findings) {
    return new Snapshot(
        List.of(findings),
        statistics(5),
        List.of(new CensusRow("com.acme.Download", SUSPECT, 5, 20_480)));
  }

  public static Report report(Finding... findings) {
    return Report.of("1-a", snapshot(findings), List.of());
  }

  /** Three JVMs, two of which have these findings. */
  public static Report fleet(Finding... findings) {
    Merger merger = new Merger();
    for (int jvm = 0; jvm < 3; jvm++) {
      String run = "410" + jvm + "-9c1e";
      for (int scan = 0; scan < 60; scan++) {
        merger.statistics(
            run, Instant.ofEpochSecond(5L * scan), statistics(40 + scan * jvm + scan * 7 % 9));
      }
      merger.census(run, 4, snapshot().census().get(0));
      for (Finding finding : jvm == 0 ? List.<Finding>of() : List.of(findings)) {
        merger.finding(run, Instant.EPOCH, finding);
      }
    }
    merger.pool("io-1", 120, 64, 2, Duration.ofMillis(18));
    merger.pool(HOSTILE, 3, 3, 1, Duration.ofMillis(2));
    return merger.report();
  }

  public Samples loop(int members, List<Cycle.Link> links) {
    cycle = new Cycle(objectClass, links, members);
    return kind(Kind.RETAIN_CYCLE);
  }

  public Samples kind(Kind value) {
    kind = value;
    certain = value != Kind.GROWTH;
    return this;
  }

  public Samples warning() {
    certain = false;
    return this;
  }

  public Samples fingerprint(String value) {
    fingerprint = value;
    return this;
  }

  public Samples objectClass(String value) {
    objectClass = value;
    return this;
  }

  public Samples objects(long value) {
    objects = value;
    return this;
  }

  public Samples suspect(String value) {
    suspect = value;
    return this;
  }

  public Samples history(List<Moment> value) {
    history = value;
    return this;
  }

  public Samples supersedes(String warning) {
    supersedes = List.of(warning);
    return this;
  }

  public Finding build() {
    return new Finding(
        kind,
        fingerprint,
        certain,
        objectClass,
        objects,
        objects * 4096,
        new Blame(
            suspect,
            "took a count that nothing released",
            "released at com.acme.Upload.done(Upload.java:40)",
            "release it on every path",
            false),
        "com.acme.Decoder.decode(Decoder.java:12)",
        history,
        false,
        cycle,
        List.of(new Consequence("com.acme.Chunk", 6)),
        List.of(suspect, "com.acme.Server.run(Server.java:77)"),
        supersedes);
  }
}
