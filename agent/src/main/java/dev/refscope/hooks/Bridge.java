package dev.refscope.hooks;

import dev.refscope.code.Names;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Defines the copy of {@link Hooks} in {@code java.lang}, and the classes that name it. */
public final class Bridge {
  /** How the copies' names start. A change to what is copied needs a new number here and below. */
  private static final String PREFIX = "java.lang.Refscope1";

  /** The name that woven code calls. */
  public static final String NAME = "java/lang/Refscope1Hooks";

  public static final String TEMPLATE = "dev/refscope/hooks/Hooks";

  /** The classes to copy, each after those that it uses. */
  static final List<String> COPIED =
      List.of("Transitions", "Headers", "Counted", "Hop", "Shortcut", "Shortcuts", "Hooks");

  private final Class<?> copy;

  private Bridge(Class<?> copy) {
    this.copy = copy;
  }

  /** Opens what the agent needs of the JDK to the agent alone, and finds or defines the copy. */
  public static Bridge open(Instrumentation jvm) throws ReflectiveOperationException, IOException {
    Set<Module> agent = Set.of(Bridge.class.getModule());
    jvm.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(
            "jdk.internal.misc",
            agent,
            "jdk.internal.access",
            agent,
            "jdk.internal.reflect",
            agent),
        Map.of("java.lang", agent),
        Set.of(),
        Map.of());
    try {
      return new Bridge(Class.forName(Names.dotted(NAME), true, null));
    } catch (ClassNotFoundException firstAttach) {
      MethodHandles.Lookup javaLang =
          MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup());
      for (String name : COPIED) {
        javaLang.ensureInitialized(javaLang.defineClass(linked(Names.packageOf(TEMPLATE) + name)));
      }
      return new Bridge(Class.forName(Names.dotted(NAME), true, null));
    }
  }

  /**
   * Sends every hook to a new instance of a subclass of {@link Hooks}. That class and its helper
   * are given by name, since they must not load before they have been linked to the copies.
   */
  public Object connect(String handlerName, String helperName, MethodHandles.Lookup theirPackage)
      throws ReflectiveOperationException, IOException {
    theirPackage.defineClass(linked(helperName));
    Object handler = theirPackage.defineClass(linked(handlerName)).getConstructor().newInstance();
    copy.getField("handler").set(null, handler);
    return handler;
  }

  public void disconnect(int nextSite, int nextCounter) throws ReflectiveOperationException {
    copy.getField("handler").set(null, null);
    Class.forName(PREFIX + "Shortcuts").getMethod("clear").invoke(null);
    copy.getField("nextSite").setInt(null, nextSite);
    copy.getField("nextCounter").setInt(null, nextCounter);
  }

  public int nextSite() throws ReflectiveOperationException {
    return copy.getField("nextSite").getInt(null);
  }

  public int nextCounter() throws ReflectiveOperationException {
    return copy.getField("nextCounter").getInt(null);
  }

  private static byte[] linked(String name) throws IOException {
    Map<String, String> copies = new HashMap<>();
    for (String each : COPIED) {
      copies.put(Names.packageOf(TEMPLATE) + each, PREFIX.replace('.', '/') + each);
    }
    try (InputStream in = Bridge.class.getResourceAsStream("/" + name + ".class")) {
      ClassWriter out = new ClassWriter(0);
      new ClassReader(in)
          .accept(new ClassRemapper(out, new SimpleRemapper(Opcodes.ASM9, copies)), 0);
      return out.toByteArray();
    }
  }
}
