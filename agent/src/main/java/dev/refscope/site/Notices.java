package dev.refscope.site;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Lines for the user. Each subject is spoken of once, and there are only so many. */
public final class Notices {
  private static final int MAX_NOTICES = 200;

  private final Consumer<String> out;
  private final Set<String> subjects = ConcurrentHashMap.newKeySet();

  public Notices(Consumer<String> out) {
    this.out = out;
  }

  public void say(String message) {
    say(message, message);
  }

  public void say(String subject, String message) {
    if (subjects.size() < MAX_NOTICES && subjects.add(subject)) {
      out.accept(message);
    }
  }

  /** A thread whose failure is a notice, and that keeps neither the JVM nor any object alive. */
  public Thread daemon(String name, Runnable work) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, work, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.setUncaughtExceptionHandler(
        (ended, cause) -> failed(name, cause, "the thread has ended"));
    return thread;
  }

  /** Reports a fault of the agent's own, and what is lost by it. */
  public void failed(String stage, Throwable cause, String loss) {
    String where = "";
    for (StackTraceElement frame : cause.getStackTrace()) {
      where =
          where.isEmpty() && frame.getClassName().startsWith("dev.refscope.")
              ? " at " + frame.getFileName() + ":" + frame.getLineNumber()
              : where;
    }
    say(stage, stage + " failed with " + cause + where + "; " + loss);
  }
}
