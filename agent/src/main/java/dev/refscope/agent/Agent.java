package dev.refscope.agent;

import dev.refscope.engine.Engine;
import dev.refscope.engine.Listener;
import dev.refscope.engine.Settings;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Statistics;
import dev.refscope.finding.Tap;
import dev.refscope.jfr.Flight;
import dev.refscope.jfr.Source;
import dev.refscope.report.Totals;
import dev.refscope.report.WholeFile;
import dev.refscope.suppress.Suppressions;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of the agent, from start-up or attach to exit or detach: the engine and its outlets. */
final class Agent implements Listener, Source {
  private final Console console;
  private final Suppressions suppressions;
  private final @Nullable Flight flight;
  private final Thread exitHook = new ExitHook();
  private volatile @Nullable Engine engine;

  private Agent(Options options, Console console) {
    this.console = console;
    suppressions = Suppressions.read(options.suppress);
    flight = hasModule("jdk.jfr") ? new Flight(this) : null;
  }

  /**
   * Starts tracking.
   *
   * @throws IllegalArgumentException with a message for the user, if an option is wrong
   */
  static Agent start(String optionText, Instrumentation jvm, boolean late, Console console) {
    Options options = Options.parse(optionText);
    if (options.jfr != null) {
      requireRecordable(options.jfr);
    }
    Agent agent = new Agent(options, console);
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
    agent.startOutlets(options);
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

  static boolean hasModule(String name) {
    return ModuleLayer.boot().findModule(name).isPresent();
  }

  private void startOutlets(Options options) {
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

  /** Leaves the JVM as it was. */
  void stop() {
    Runtime.getRuntime().removeShutdownHook(exitHook);
    Snapshot last = engine().snapshot();
    if (flight != null) {
      flight.stop();
    }
    engine().stop();
    sayTotals(last);
    console.say("detached");
  }

  private void sayTotals(Snapshot snapshot) {
    List<Finding> shown = new ArrayList<>(snapshot.findings());
    shown.removeIf(suppressions::suppresses);
    console.totals(shown, snapshot.findings().size() - shown.size(), snapshot.statistics());
    for (String entry : suppressions.unused()) {
      console.say(Totals.unusedSuppression(entry));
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
  }

  @Override
  public void notice(String message) {
    console.say(message);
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

  private final class ExitHook extends Thread {
    ExitHook() {
      super(null, null, "refscope-exit", 0, false);
    }

    @Override
    public void run() {
      try {
        sayTotals(engine().finish());
      } catch (RuntimeException | LinkageError | VirtualMachineError e) {
        notice("the scan at exit failed: " + e);
      }
    }
  }
}
