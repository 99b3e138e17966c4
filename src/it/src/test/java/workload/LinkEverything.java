package workload;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Loads and verifies every class in the jars on the class path, and runs none. As the last agent on
 * the command line, it also sees which classes the agents before it changed.
 */
public final class LinkEverything implements ClassFileTransformer {
  private static final Map<String, Integer> DEFINED = new ConcurrentHashMap<>();

  public static void premain(String options, Instrumentation jvm) {
    jvm.addTransformer(new LinkEverything(), true);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader == ClassLoader.getSystemClassLoader()) {
      DEFINED.put(name + ".class", Arrays.hashCode(bytes));
    }
    return null;
  }

  public static void main(String[] args) throws IOException {
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (entry.endsWith(".jar")) {
        try (JarFile jar = new JarFile(entry)) {
          for (JarEntry file : Collections.list(jar.entries())) {
            if (file.getName().endsWith(".class") && !file.getName().contains("-")) {
              link(file.getName());
            }
          }
        }
      }
    }
  }

  private static void link(String file) throws IOException {
    String name = file.replace(".class", "").replace('/', '.');
    try {
      // Reflection on members makes the JVM verify the class.
      Class.forName(name, false, ClassLoader.getSystemClassLoader()).getConstructors();
    } catch (ClassNotFoundException | LinkageError e) {
      System.out.println("failed " + name + " " + e.toString().lines().findFirst().orElseThrow());
      return;
    }
    try (InputStream original = ClassLoader.getSystemResourceAsStream(file)) {
      Integer defined = DEFINED.get(file);
      if (defined != null && defined != Arrays.hashCode(original.readAllBytes())) {
        System.out.println("woven " + name);
      }
    }
  }
}
