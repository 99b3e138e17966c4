package dev.refscope.code;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The methods that by their names should let go of what their object holds. */
public final class Endings {
  /** Those that end the object for good, the likeliest first. */
  private static final List<String> CLOSERS =
      List.of(
          "dealloc",
          "deallocate",
          "onDestroy",
          "closeInternal",
          "close",
          "dispose",
          "destroy",
          "handlerRemoved",
          "channelInactive",
          "release");

  private static final List<String> OTHER_PREFIXES =
      List.of(
          "doClose",
          "onClose",
          "shutdown",
          "stop",
          "abort",
          "cancel",
          "onCancel",
          "clean",
          "discard",
          "fail",
          "onError",
          "onFail",
          "onTimeout",
          "channelUnregistered");

  private Endings() {}

  public static boolean isEnding(String method) {
    return isCloser(method) || Names.startsWithAny(method, OTHER_PREFIXES);
  }

  public static boolean isCloser(String method) {
    return Names.startsWithAny(method, CLOSERS);
  }

  /** The class's likeliest method to end it for good, or null. */
  public static @Nullable Body closerOf(ClassNode type) {
    for (String name : CLOSERS) {
      for (MethodNode method : type.methods) {
        if (method.name.equals(name)) {
          return new Body(type, method);
        }
      }
    }
    return null;
  }
}
