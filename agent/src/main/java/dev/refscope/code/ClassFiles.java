package dev.refscope.code;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The class files that one loader can see. They are read as resources, so nothing is loaded or
 * initialised, and the loader is held weakly.
 */
public final class ClassFiles {
  private static final Map<ClassLoader, ClassFiles> BY_LOADER = new WeakHashMap<>();

  private final WeakReference<ClassLoader> loader;
  private final Map<String, byte[]> kept = new ConcurrentHashMap<>();
  private final Map<String, SoftReference<ClassNode>> parsed = new ConcurrentHashMap<>();

  private ClassFiles(ClassLoader loader) {
    this.loader = new WeakReference<>(loader);
  }

  public static ClassFiles of(@Nullable ClassLoader loader) {
    ClassLoader key = loader == null ? ClassLoader.getPlatformClassLoader() : loader;
    synchronized (BY_LOADER) {
      ClassFiles files = BY_LOADER.get(key);
      if (files == null) {
        files = new ClassFiles(key);
        BY_LOADER.put(key, files);
      }
      return files;
    }
  }

  /** Remembers a class file, since a class that was generated in memory has no resource. */
  public void keep(String name, byte[] bytes) {
    kept.put(name, bytes);
  }

  public boolean has(String name) {
    ClassLoader source = loader.get();
    return source != null && source.getResource(name + ".class") != null;
  }

  public byte @Nullable [] bytes(String name) {
    byte[] known = kept.get(name);
    ClassLoader source = loader.get();
    if (known != null || source == null) {
      return known;
    }
    try (InputStream in = open(source, name + ".class")) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException | IllegalStateException closed) {
      return null;
    }
  }

  /** The class without its code, or null if it cannot be read. */
  public @Nullable ClassNode outline(String name) {
    return parse(name, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
  }

  /** The whole class, or null if it cannot be read. The result is shared: do not change it. */
  public @Nullable ClassNode code(String name) {
    SoftReference<ClassNode> cached = parsed.get(name);
    ClassNode node = cached == null ? null : cached.get();
    if (node == null) {
      node = parse(name, ClassReader.SKIP_FRAMES);
      if (node != null) {
        parsed.put(name, new SoftReference<>(node));
      }
    }
    return node;
  }

  /** The class and its superclasses outside the JDK, as far as they can be read. */
  public List<ClassNode> lineage(String name) {
    List<ClassNode> lineage = new ArrayList<>();
    ClassNode node = Names.isJdk(name) ? null : code(name);
    while (node != null) {
      lineage.add(node);
      node = node.superName == null || Names.isJdk(node.superName) ? null : code(node.superName);
    }
    return lineage;
  }

  /** The method that a call resolves to, looking through superclasses. */
  public @Nullable Body method(String owner, String name, String descriptor) {
    for (ClassNode type : lineage(owner)) {
      MethodNode method = Body.declared(type, name, descriptor);
      if (method != null) {
        return new Body(type, method);
      }
    }
    return null;
  }

  /** The loader's own files come first, because asking its parents searches every JDK module. */
  private static @Nullable InputStream open(ClassLoader source, String file) throws IOException {
    InputStream own = source.getUnnamedModule().getResourceAsStream(file);
    return own != null ? own : source.getResourceAsStream(file);
  }

  private @Nullable ClassNode parse(String name, int flags) {
    byte[] bytes = bytes(name);
    if (bytes == null) {
      return null;
    }
    try {
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, flags);
      return node.name.equals(name) ? node : null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException notAClassFile) {
      return null;
    }
  }
}
