package dev.refscope.junit;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JVM's one agent: found if it runs, and else loaded. */
final class Connection {
  static final String LAUNCHER = "dev.refscope.launch.Launcher";

  private static final List<String> RUNNERS =
      List.of("org.junit.platform.engine.", "org.junit.runners.ParentRunner", "org.testng.");
  private static final List<String> RECORDERS =
      List.of("org.mockito.", "org.easymock.", "io.mockk.");
  private static final Set<String> SUPPRESSED = new HashSet<>();

  private static volatile @Nullable Agent agent;

  /** Why the agent cannot be had. Every test hears it, and only the first waits for it. */
  private static @Nullable String obstacle;

  private Connection() {}

  /** The agent, if a check has needed it. */
  static @Nullable Agent ifMade() {
    return agent;
  }

  /**
   * The agent, with the user's suppressions.
   *
   * @throws IllegalStateException with what to add, if the JVM has none and cannot load one
   */
  static synchronized Agent require(Settings settings) {
    Agent current = agent == null ? connect(settings) : agent;
    agent = current;
    String files = settings.suppress().orElse(null);
    if (files != null && !SUPPRESSED.contains(files)) {
      current.suppress(files);
      SUPPRESSED.add(files);
    }
    return current;
  }

  private static Agent connect(Settings settings) {
    try {
      if (obstacle == null && runningAgent() == null) {
        obstacle = SelfAttach.load(settings.options()).orElse(null);
      }
      ClassLoader loader = runningAgent();
      if (loader == null) {
        throw new IllegalStateException("Refscope cannot check this test. " + obstacle);
      }
      Object support =
          loader
              .loadClass("dev.refscope.agent.Entry")
              .getMethod("testSupport", List.class, List.class)
              .invoke(null, RUNNERS, RECORDERS);
      return (Agent)
          Proxy.newProxyInstance(
              Agent.class.getClassLoader(),
              new Class<?>[] {Agent.class},
              (proxy, method, arguments) -> forward(support, method, arguments));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Refscope cannot use this JVM's agent; are both of the same version?", e);
    }
  }

  private static @Nullable ClassLoader runningAgent() throws ReflectiveOperationException {
    try {
      Class<?> launcher = ClassLoader.getSystemClassLoader().loadClass(LAUNCHER);
      return (ClassLoader) launcher.getMethod("running").invoke(null);
    } catch (ClassNotFoundException notYet) {
      return null;
    }
  }

  private static @Nullable Object forward(
      Object support, Method method, Object @Nullable [] arguments) throws Throwable {
    try {
      return support
          .getClass()
          .getMethod(method.getName(), method.getParameterTypes())
          .invoke(support, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
