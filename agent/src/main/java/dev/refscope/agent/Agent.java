package dev.refscope.agent;

import dev.refscope.agent.Reply.Phase;
import dev.refscope.engine.Engine;
import dev.refscope.engine.Listener;
import dev.refscope.engine.Settings;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import dev.refscope.finding.Tap;
import dev.refscope.jfr.Flight;
import dev.refscope.jfr.Source;
import dev.refscope.report.Report;
import dev.refscope.report.Timeline;
import dev.refscope.report.Totals;
import dev.refscope.report.WholeFile;
import dev.refscope.scope.Frameworks;
import dev.refscope.suppress.Suppressions;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** One run of the agent, from start-up or attach to exit or detach: the engine and its outlets. */
final class Agent implements Listener, Source {
  private static final int MAX_NOTICES = 100;

  private final Options options;
  private final Instrumentation jvm;
  private final Console console;
  private final Suppressions suppressions;
  private final @Nullable Flight flight;
  private final @Nullable AgentBean bean;
  private final Thread exitHook = new ExitHook();
  private final Timeline timeline = new Timeline();
  private final Watches watches = new Watches();
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final int nonce = ThreadLocalRandom.current().nextInt();
  private volatile @Nullable Engine engine;
  private volatile boolean detached;
  private @Nullable TestSupport testSupport;

  private Agent(Options options, Instrumentation jvm, Console console) {
    this.jvm = jvm;
    this.options = options;
    this.console = console;
    suppressions = Suppressions.read(options.suppress);
    flight = hasModule("jdk.jfr") ? new Flight(this) : null;
    bean = hasModule("java.management") ? new AgentBean(this) : null;
  }

  /**
   * Starts tracking.
   *
   * @throws IllegalArgumentException with a message for the user, if an option is wrong
   */
  static Agent start(Options options, Instrumentation jvm, boolean late, Console console) {
    if (options.jfr != null) {
      requireRecordable(options.jfr);
    }
    Agent agent = new Agent(options, jvm, console);
    agent.engine =
        Engine.start(
            jvm,
            new Settings(
                options.interval,
                options.app,
                options.track,
                options.profiles,
                options.mayCollect,
                late),
            agent);
    agent.startOutlets(late);
    return agent;
  }

  private static void requireRecordable(Path file) {
    String bad = "bad option 'jfr': ";
    if (!hasModule("jdk.jfr")) {
      throw new IllegalArgumentException(bad + "this Java runtime lacks the module jdk.jfr");
    }
    try {
      new WholeFile(file).close();
    } catch (IOException e) {
      throw new IllegalArgumentException(bad + WholeFile.cannotWrite(file, e), e);
    }
  }

  private static boolean hasModule(String name) {
    return ModuleLayer.boot().findModule(name).isPresent();
  }

  private void startOutlets(boolean late) {
    if (late && bean != null) {
      bean.registerIfWanted();
    }
    Runtime.getRuntime().addShutdownHook(exitHook);
    if (flight != null) {
      try {
        flight.start(options.jfr);
      } catch (RuntimeException | InternalError e) {
        notice("findings will not be recorded, because the flight recorder failed: " + e);
      }
    }
  }

  Engine engine() {
    return Objects.requireNonNull(engine);
  }

  Suppressions suppressions() {
    return suppressions;
  }

  /** Keeps a recording in this file, unless option jfr names another. Returns the one in use. */
  @Nullable Path record(Path file) {
    if (flight == null || options.jfr != null) {
      return options.jfr;
    }
    flight.keep(file);
    return file;
  }

  synchronized TestSupport testSupport(Frameworks frameworks) {
    if (testSupport == null) {
      testSupport = new TestSupport(this, frameworks);
    }
    return testSupport;
  }

  boolean isDetached() {
    return detached;
  }

  Watches watches() {
    return watches;
  }

  /** What the last scan knew. */
  Report report() {
    return reply(Phase.RUNNING).report();
  }

  Reply reply(Phase phase) {
    return reply(phase, engine().snapshot());
  }

  private Reply reply(Phase phase, Snapshot snapshot) {
    return replyWith(phase, shown(Report.of(run(), snapshot, timeline.samples())));
  }

  Reply replyWith(Phase phase, Report report) {
    return new Reply(phase, options.text, List.copyOf(notices), report);
  }

  private Report shown(Report all) {
    return suppressions.isEmpty()
        ? all
        : all.without(suppressions::suppresses, suppressions::unused);
  }

  /** Leaves the JVM as it was. */
  Reply stop() {
    detached = true;
    Runtime.getRuntime().removeShutdownHook(exitHook);
    if (bean != null) {
      bean.unregister();
    }
    if (flight != null) {
      flight.stop();
    }
    Snapshot last = engine().snapshot();
    engine().stop();
    console.say("detached");
    end(last);
    return reply(Phase.ENDED, last);
  }

  private void end(Snapshot last) {
    for (String line : Totals.lines(shown(Report.of("", last, List.of())))) {
      console.say(line);
    }
    if (!watches.isEmpty()) {
      watches.send(reply(Phase.ENDED, last));
    }
  }

  @Override
  public void found(Finding finding, boolean isNew) {
    if (suppressions.suppresses(finding)) {
      return;
    }
    console.show(finding);
    if (flight != null) {
      flight.found(finding, isNew);
    }
  }

  @Override
  public void scanned(Snapshot snapshot) {
    if (flight != null) {
      flight.scanned(snapshot);
    }
    if (bean != null) {
      bean.registerIfWanted();
    }
    timeline.add(Instant.now(), snapshot.statistics());
    if (!watches.isEmpty()) {
      watches.send(reply(Phase.RUNNING, snapshot));
    }
  }

  @Override
  public void notice(String message) {
    console.say(message);
    if (notices.size() < MAX_NOTICES) {
      notices.add(message);
    }
  }

  @Override
  public String run() {
    return ProcessHandle.current().pid() + "-" + Integer.toHexString(nonce);
  }

  @Override
  public Statistics statistics() {
    return engine().snapshot().statistics();
  }

  @Override
  public void finish() {
    engine().finish();
  }

  @Override
  public void tap(Tap tap) {
    engine().tap(tap);
  }

  @Override
  public void open(Module module, String packageName) {
    Map<String, Set<Module>> opens = Map.of(packageName, Set.of(getClass().getModule()));
    jvm.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
  }

  private final class ExitHook extends Thread {
    ExitHook() {
      super(null, null, "refscope-exit", 0, false);
    }

    @Override
    public void run() {
      try {
        end(engine().finish());
      } catch (RuntimeException | LinkageError | VirtualMachineError e) {
        notice("the scan at exit failed: " + e);
      }
      if (flight != null) {
        flight.closeFile();
      }
    }
  }
}
