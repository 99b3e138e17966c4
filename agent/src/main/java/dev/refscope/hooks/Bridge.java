package dev.refscope.hooks;

import dev.refscope.code.Names;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Defines the copy of {@link Hooks} in {@code java.lang}, and the classes that name it. */
public final class Bridge {
  /** The name that woven code calls. A change to {@link Hooks} needs a new number here. */
  public static final String NAME = "java/lang/RefscopeHooks1";

  public static final String TEMPLATE = "dev/refscope/hooks/Hooks";

  static final String TRANSITIONS_COPY = "java.lang.RefscopeHooks1Transitions";

  private static final String TRANSITIONS = "dev/refscope/hooks/Transitions";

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
      javaLang.ensureInitialized(javaLang.defineClass(linked(TRANSITIONS)));
      return new Bridge(javaLang.defineClass(linked(TEMPLATE)));
    }
  }

  /**
   * Sends every hook to a new instance of a subclass of {@link Hooks}. The class is given by name,
   * since it must not load before it has been linked to the copy.
   */
  public Object connect(String handlerName, MethodHandles.Lookup handlerPackage)
      throws ReflectiveOperationException, IOException {
    Object handler = handlerPackage.defineClass(linked(handlerName)).getConstructor().newInstance();
    copy.getField("handler").set(null, handler);
    return handler;
  }

  public void disconnect(int nextSite, int nextCounter) throws ReflectiveOperationException {
    copy.getField("handler").set(null, null);
    Transitions.clear();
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
    try (InputStream in = Bridge.class.getResourceAsStream("/" + name + ".class")) {
      ClassWriter out = new ClassWriter(0);
      new ClassReader(in)
          .accept(
              new ClassRemapper(
                  out,
                  new SimpleRemapper(
                      Opcodes.ASM9,
                      Map.of(TEMPLATE, NAME, TRANSITIONS, TRANSITIONS_COPY.replace('.', '/')))),
              0);
      return out.toByteArray();
    }
  }
}
