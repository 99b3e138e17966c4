package dev.refscope.engine;

import dev.refscope.finding.Snapshot;
import dev.refscope.finding.Tap;
import dev.refscope.hooks.Bridge;
import dev.refscope.ledger.Lives;
import dev.refscope.ledger.Taps;
import dev.refscope.ledger.Wiring;
import dev.refscope.profile.AppCode;
import dev.refscope.profile.Catalogs;
import dev.refscope.profile.Profiles;
import dev.refscope.scan.Scan;
import dev.refscope.scan.Scanner;
import dev.refscope.scope.Frameworks;
import dev.refscope.scope.Scopes;
import dev.refscope.site.Counters;
import dev.refscope.site.Notices;
import dev.refscope.site.Steps;
import dev.refscope.weave.Weaver;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Weaver, ledger and scanner, wired together. A class loader starts at most one. */
public final class Engine {
  private final Instrumentation jvm;
  private final Profiles profiles;
  private final Notices notices;
  private final Bridge bridge;
  private final Counters counters;
  private final Weaver weaver;
  private final Scanner scanner;
  private final LastScan lastScan;
  private final BooleanSupplier hookFailed;

  private Engine(Instrumentation jvm, Settings settings, Listener listener)
      throws ReflectiveOperationException, IOException {
    this.jvm = jvm;
    notices = new Notices(listener::notice);
    if (settings.late()) {
      Weaver.warmUp(notices);
    }
    profiles = Profiles.load(settings.profiles(), settings.track());
    bridge = Bridge.open(jvm);
    AppCode app = new AppCode(settings.app());
    Catalogs catalogs = new Catalogs(profiles);
    counters = new Counters(bridge.nextCounter());

    Steps.startAt(bridge.nextSite());
    weaver = new Weaver(jvm, catalogs, app, counters, notices, settings.late());
    scanner =
        new Scanner(
            () ->
                new Scan(
                    profiles,
                    app,
                    notices,
                    settings.interval(),
                    settings.mayCollect(),
                    this::hasHookFailed,
                    listener::found),
            settings.interval(),
            listener::scanned,
            notices);
    lastScan = new LastScan(scanner, notices);
    new Wiring(catalogs, counters, notices, weaver::catchUp, scanner::wake, settings.late())
        .install();
    hookFailed =
        (BooleanSupplier)
            bridge.connect(
                "dev/refscope/ledger/LedgerHooks", "dev/refscope/ledger/Hints", Wiring.lookup());
  }

  /**
   * Starts tracking.
   *
   * @throws IllegalArgumentException with a message for the user, if a profile file is wrong
   */
  public static Engine start(Instrumentation jvm, Settings settings, Listener listener) {
    try {
      Engine engine = new Engine(jvm, settings, listener);
      engine.weaver.start();
      engine.scanner.start();
      return engine;
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException("cannot define the hooks", e);
    }
  }

  /** What the last scan knew. */
  public Snapshot snapshot() {
    return scanner.last();
  }

  /** Scans with a collection, which may stop the world, so that every leak so far is proved. */
  public Snapshot settle() {
    return scanner.settle();
  }

  /** The scan at exit. It runs once; other callers wait for it and get its result. */
  public Snapshot finish() {
    weaver.reportUnusedRules();
    return lastScan.result();
  }

  /** Starts to follow which test each object belongs to. Call it once. */
  public Scopes scopes(Frameworks frameworks) {
    return new Scopes(scanner, jvm, frameworks, this::hasHookFailed);
  }

  /** Sets who gets per-thread events. Call it again when the tap wants something else. */
  public void tap(@Nullable Tap tap) {
    Taps.set(tap);
  }

  /** Restores the woven classes, ends the scanner and lets go of every object. */
  public void stop() {
    try {
      // The scanner goes first: without hooks, a death would be missed.
      scanner.stop();
      weaver.stop();
      Lives.takePinned();
      bridge.disconnect(Steps.nextId(), counters.firstUnusedId());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot disconnect the hooks", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean hasHookFailed() {
    return hookFailed.getAsBoolean();
  }
}
