package dev.refscope.jfr;

import java.lang.reflect.Method;
import jdk.jfr.Event;
import org.jspecify.annotations.Nullable;

/**
 * The recorder writes a repeated string once per chunk and then refers to it. On JDK 17 a thread
 * that commits its first event in a later chunk still uses the old references, and those fields
 * read as null. Such threads are ours: the attach listener, a JMX connection, a shutdown hook.
 */
final class PooledStrings {
  private static final String PACKAGE = "jdk.jfr.internal";
  private static final int KNOWN_GOOD_RELEASE = 25;

  private final @Nullable Method reset;

  PooledStrings(Source source) {
    reset = Runtime.version().feature() < KNOWN_GOOD_RELEASE ? findReset(source) : null;
  }

  private static @Nullable Method findReset(Source source) {
    try {
      source.open(Event.class.getModule(), PACKAGE);
      Method method = Class.forName(PACKAGE + ".StringPool").getDeclaredMethod("reset");
      return method.trySetAccessible() ? method : null;
    } catch (ReflectiveOperationException otherPool) {
      return null;
    }
  }

  /** Makes the recorder write the next strings out again. */
  void forget() {
    try {
      if (reset != null) {
        reset.invoke(null);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot reset the recorder's strings", e);
    }
  }
}
