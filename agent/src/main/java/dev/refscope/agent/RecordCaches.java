package dev.refscope.agent;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * JDK 17 links the methods of records through static handles, each of which strongly caches the
 * types that it was last adapted to. After a detach those would keep the agent's loader alive.
 */
final class RecordCaches {
  private RecordCaches() {}

  /** Links the same methods once more, for a class of the JDK. */
  static void displace(Console console) {
    MethodHandle getter = MethodHandles.identity(String.class);
    try {
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(
            MethodHandles.lookup(), method, MethodHandle.class, String.class, "self", getter);
      }
    } catch (Throwable e) {
      console.say("the agent's classes may stay loaded: " + e);
    }
  }
}
