package dev.refscope.profile;

import dev.refscope.code.Names;
import java.io.IOException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Tells the user's own code from frameworks and from the counting libraries. */
public final class AppCode {
  private static final List<String> RUNNERS =
      List.of(
          "org/apache/maven/",
          "org/junit/",
          "org/testng/",
          "org/openjdk/jmh/",
          "worker/org/gradle/",
          "com/intellij/",
          "org/eclipse/jdt/",
          "org/springframework/boot/");

  private final List<String> named = new ArrayList<>();
  private final Set<String> inferredDomains = ConcurrentHashMap.newKeySet();

  /** Takes the packages of option {@code app=}; with none, they are inferred. */
  public AppCode(List<String> packages) {
    for (String each : packages) {
      String path = each.replace('.', '/');
      named.add(path.endsWith("/*") ? path.substring(0, path.length() - 2) : path);
    }
    if (packages.isEmpty()) {
      inferFromMain(mainClass(System.getProperty("sun.java.command", "")));
    }
  }

  /** Whether {@code app=} names this class or its package. That overrides being a library. */
  public boolean isNamed(String name) {
    for (String prefix : named) {
      if (name.startsWith(prefix)
          && (name.length() == prefix.length()
              || "/$".indexOf(name.charAt(prefix.length())) >= 0)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a class that is not a library's is the user's own. */
  public boolean isOwn(String name) {
    return named.isEmpty() ? inferredDomains.contains(Names.domainOf(name)) : isNamed(name);
  }

  /** Learns from where a class was loaded: builds and tests run their own code from folders. */
  public void loadedFrom(String name, @Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location != null) {
      String path = location.getPath();
      if (path.endsWith(".java")
          || path.endsWith("classes!/")
          || path.endsWith("classes/!/")
          || (path.endsWith("/")
              && !path.endsWith("!/")
              && location.getProtocol().equals("file"))) {
        inferredDomains.add(Names.domainOf(name));
      }
    }
  }

  private void inferFromMain(String mainClass) {
    String name = mainClass.replace('.', '/');
    for (String runner : RUNNERS) {
      if (name.startsWith(runner)) {
        return;
      }
    }
    inferredDomains.add(Names.domainOf(name));
  }

  private static String mainClass(String command) {
    String jar = System.getProperty("java.class.path", "");
    if (jar.isEmpty() || !command.startsWith(jar)) {
      String first =
          command.indexOf(' ') < 0 ? command : command.substring(0, command.indexOf(' '));
      return first.substring(first.lastIndexOf('/') + 1);
    }
    try (JarFile file = new JarFile(jar, false)) {
      Manifest manifest = file.getManifest();
      return manifest == null
          ? ""
          : Objects.toString(manifest.getMainAttributes().getValue("Main-Class"), "");
    } catch (IOException notAJar) {
      return "";
    }
  }
}
