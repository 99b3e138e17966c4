package dev.refscope.agent;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * Where the launcher enters the isolated loader, one thread at a time. Each method returns whether
 * an agent runs afterwards.
 */
public final class Entry {
  private static final int ERROR_STATUS = 2;

  private static @Nullable Agent agent;

  private Entry() {}

  /** Exits on a bad option, since an exception from here makes the JVM abort with a crash dump. */
  public static boolean premain(String options, Instrumentation jvm) {
    Console console = Console.standardError();
    try {
      start(options, jvm, false, console);
    } catch (IllegalArgumentException e) {
      console.say(String.valueOf(e.getMessage()));
      System.exit(ERROR_STATUS);
    } catch (RuntimeException | LinkageError e) {
      console.say("failed to start, so nothing is tracked: " + e);
    }
    return agent != null;
  }

  public static boolean agentmain(String argument, Instrumentation jvm) {
    start(argument, jvm, true, Console.standardError());
    return agent != null;
  }

  private static void start(String options, Instrumentation jvm, boolean late, Console console) {
    if (agent == null) {
      agent = Agent.start(options, jvm, late, console);
    } else {
      Options.parse(options);
      console.say("already running with its first options; the second start changes nothing");
    }
  }
}
