package workload;

import io.netty.channel.embedded.EmbeddedChannel;
import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Runs a plug-in in several class loaders, throws them away, and waits for them to be collected.
 *
 * <p>Arguments: the kind of loader, the plug-in's class, and its class path.
 */
public final class PluginHost {
  private static final int DEPLOYMENTS = 3;

  public static void main(String[] args) throws Exception {
    // Netty keeps an exception from its start, whose stack would hold the first plug-in's loader.
    EmbeddedChannel first = new EmbeddedChannel();
    first.writeInbound(first.alloc().directBuffer());
    first.finishAndReleaseAll();

    List<URL> classPath = new ArrayList<>();
    for (String entry : args[2].split(File.pathSeparator)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    List<WeakReference<ClassLoader>> discarded = new ArrayList<>();
    for (int i = 0; i < DEPLOYMENTS; i++) {
      discarded.add(deploy(args[0], args[1], classPath.toArray(URL[]::new)));
    }
    Instant deadline = Instant.now().plusSeconds(20);
    while (!discarded.isEmpty() && Instant.now().isBefore(deadline)) {
      Thread.sleep(200);
      System.gc();
      discarded.removeIf(loader -> loader.refersTo(null));
    }
    System.out.println("loaders left " + discarded.size());
  }

  private static WeakReference<ClassLoader> deploy(String kind, String plugin, URL[] classPath)
      throws Exception {
    try (URLClassLoader loader = loader(kind, classPath)) {
      Thread.currentThread().setContextClassLoader(loader);
      ((Runnable) loader.loadClass(plugin).getConstructor().newInstance()).run();
      return new WeakReference<>(loader);
    } finally {
      Thread.currentThread().setContextClassLoader(PluginHost.class.getClassLoader());
    }
  }

  private static URLClassLoader loader(String kind, URL[] classPath) {
    return switch (kind) {
      case "no-parent" -> new URLClassLoader(classPath, null);
      case "java-only" -> new ChildFirst(classPath, name -> name.startsWith("java."));
      case "child-first" -> new ChildFirst(classPath, name -> !name.startsWith("workload."));
      default -> throw new IllegalArgumentException(kind);
    };
  }

  /** Asks its parent for some names only, as OSGi and servlet containers do. */
  private static final class ChildFirst extends URLClassLoader {
    private final Predicate<String> delegated;

    ChildFirst(URL[] classPath, Predicate<String> delegated) {
      super(classPath, PluginHost.class.getClassLoader());
      this.delegated = delegated;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (delegated.test(name)) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }
}
