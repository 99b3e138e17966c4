package dev.refscope.launch;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * The jar's entry points. A JVM keeps this class for good and may meet a later release of the rest,
 * so it knows only how to load that rest and how to let go of it.
 */
public final class Launcher {
  /** The loader of the running agent. Dropping it lets the agent's classes unload. */
  private static @Nullable ClassLoader running;

  private Launcher() {}

  public static void premain(@Nullable String options, Instrumentation jvm) throws Exception {
    enter("premain", options == null ? "" : options, jvm);
  }

  /** Takes options, or from the command line the two lines {@code @JAR} and {@code FOLDER}. */
  public static void agentmain(@Nullable String argument, Instrumentation jvm) throws Exception {
    enter("agentmain", argument == null ? "" : argument, jvm);
  }

  public static void main(String[] arguments) throws Exception {
    new IsolatedLoader(ownJar())
        .loadClass("dev.refscope.cli.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  /** For the test library, which shares the JVM: the running agent's loader, if there is one. */
  public static synchronized @Nullable ClassLoader running() {
    return running;
  }

  private static synchronized void enter(String method, String argument, Instrumentation jvm)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    ClassLoader loader = running == null ? new IsolatedLoader(jarFor(argument)) : running;
    Object isRunning =
        loader
            .loadClass("dev.refscope.agent.Entry")
            .getMethod(method, String.class, Instrumentation.class)
            .invoke(null, argument, jvm);
    running = Boolean.TRUE.equals(isRunning) ? loader : null;
  }

  /** The jar that this class came from may be gone, or an older release, by a later attach. */
  private static File jarFor(String argument) throws URISyntaxException {
    int lineEnd = argument.indexOf('\n');
    return argument.startsWith("@") && lineEnd > 0
        ? new File(argument.substring(1, lineEnd))
        : ownJar();
  }

  private static File ownJar() throws URISyntaxException {
    return new File(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
