package dev.refscope.scan;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.HotSpotDiagnosticMXBean;
import dev.refscope.site.Notices;
import java.lang.management.ManagementFactory;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Runs one concurrent collection at a time, on the collectors that have them. */
final class ConcurrentCollection {
  private static final String PERIOD = "G1PeriodicGCInterval";

  /** G1 treats a young reference as strong, so a record must be tenured before it can prove. */
  private static final int COLLECTIONS_TO_TENURE = 17;

  private static final long MAX_WAIT = TimeUnit.SECONDS.toNanos(3);
  private static final long MAX_REPEATS = TimeUnit.MILLISECONDS.toNanos(500);

  private final HotSpotDiagnosticMXBean flags;
  private final boolean g1;
  private long youngAtLastStart;
  private @Nullable Thread worker;

  private ConcurrentCollection(HotSpotDiagnosticMXBean flags, boolean g1) {
    this.flags = flags;
    this.g1 = g1;
  }

  /** Null if this JVM's collector would stop the world. */
  static @Nullable ConcurrentCollection ofThisJvm() {
    HotSpotDiagnosticMXBean flags =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    boolean g1 = isOn(flags, "UseG1GC") && isOn(flags, "G1PeriodicGCInvokesConcurrent");
    boolean other =
        isOn(flags, "UseZGC")
            || (isOn(flags, "UseShenandoahGC") && isOn(flags, "ExplicitGCInvokesConcurrent"));
    return g1 || other ? new ConcurrentCollection(flags, g1) : null;
  }

  /** Runs a diagnostic command, which works even if explicit collections are disabled. */
  static void diagnose(String command) {
    boolean plain = command.equals("gcRun");
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              command,
              plain ? new Object[0] : new Object[] {new String[0]},
              plain ? new String[0] : new String[] {String[].class.getName()});
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }

  boolean isRunning() {
    return worker != null && worker.isAlive();
  }

  void start(Notices notices) {
    worker =
        notices.daemon("refscope-collector", g1 ? this::collectWithG1 : this::collectExplicitly);
    worker.start();
  }

  /** Ends the work, so that the JVM's flag is as it was. */
  void stop() {
    if (worker != null) {
      worker.interrupt();
      try {
        worker.join(1000);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void collectExplicitly() {
    if (isOn(flags, "DisableExplicitGC")) {
      diagnose("gcRun");
    } else {
      System.gc();
    }
  }

  /** G1 starts a concurrent cycle when it has been idle for its period, which can be set. */
  private void collectWithG1() {
    GarbageCollectorMXBean young =
        ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class).stream()
            .filter(bean -> bean.getName().contains("Young"))
            .findFirst()
            .orElseThrow();
    long enough =
        Math.max(youngAtLastStart + COLLECTIONS_TO_TENURE, young.getCollectionCount() + 1);
    String before = flags.getVMOption(PERIOD).getValue();
    try (PeriodicCollections periodic = new PeriodicCollections(young)) {
      flags.setVMOption(PERIOD, "1");
      if (periodic.await(MAX_WAIT)) {
        long end = System.nanoTime() + MAX_REPEATS;
        while (young.getCollectionCount() < enough && System.nanoTime() < end) {
          periodic.await(end - System.nanoTime());
        }
      }
      youngAtLastStart = young.getCollectionCount();
      flags.setVMOption(PERIOD, before);
      // The marking goes on after its first pause, and nothing says when it ends.
      TimeUnit.NANOSECONDS.sleep(MAX_REPEATS / 2);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } finally {
      flags.setVMOption(PERIOD, before);
    }
  }

  private static boolean isOn(HotSpotDiagnosticMXBean flags, String name) {
    try {
      return flags.getVMOption(name).getValue().equals("true");
    } catch (IllegalArgumentException notInThisBuild) {
      return false;
    }
  }
}
