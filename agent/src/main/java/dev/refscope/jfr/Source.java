package dev.refscope.jfr;

import dev.refscope.finding.Statistics;
import dev.refscope.finding.Tap;

/** What the flight recorder needs from the running agent. */
public interface Source {

  /** The name that tells this start of the agent from all others. */
  String run();

  /** The counters of the last scan. */
  Statistics statistics();

  /** Runs the scan at exit, or waits for the thread that does. */
  void finish();

  /** Called whenever the tap may want something else. */
  void tap(Tap tap);

  /** Opens a package of the JDK to the agent alone. */
  void open(Module module, String packageName);

  /** One line for the user. */
  void notice(String message);
}
