package dev.refscope.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Loads what the jar hides from the application, and sees nothing of the application itself. */
final class IsolatedLoader extends ClassLoader {
  private static final String PREFIX = "META-INF/refscope/";

  static {
    registerAsParallelCapable();
  }

  private final File file;

  /** Closed by its own cleaner, since code may still run here for a while after a detach. */
  private final ZipFile jar;

  IsolatedLoader(File file) throws IOException {
    super("refscope", getPlatformClassLoader());
    this.file = file;
    this.jar = new ZipFile(file);
  }

  /** Looks in the jar first: it is cheaper, and a library on the boot class path must not win. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ZipEntry entry = name.startsWith("java.") ? null : entry(name.replace('.', '/') + ".class");
    if (entry == null) {
      return getParent().loadClass(name);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? define(name, entry) : loaded;
    }
  }

  private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] bytes = new byte[(int) entry.getSize()];
      int length = in.readNBytes(bytes, 0, bytes.length);
      return defineClass(name, bytes, 0, length, IsolatedLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    ZipEntry entry = entry(name);
    try {
      return entry == null ? getParent().getResourceAsStream(name) : jar.getInputStream(entry);
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  protected @Nullable URL findResource(String name) {
    try {
      return entry(name) == null
          ? null
          : URI.create("jar:" + file.toURI() + "!/" + PREFIX + name).toURL();
    } catch (MalformedURLException e) {
      return null;
    }
  }

  @Override
  protected Enumeration<URL> findResources(String name) {
    URL found = findResource(name);
    return Collections.enumeration(found == null ? List.of() : List.of(found));
  }

  private @Nullable ZipEntry entry(String name) {
    return jar.getEntry(PREFIX + name);
  }
}
