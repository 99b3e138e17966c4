package dev.refscope.profile;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns Refscope's annotations on a class into a rule, like one from a profile. */
public final class Annotations {
  private static final String PACKAGE = "Ldev/refscope/";
  private static final Map<String, Directive> ON_METHODS =
      Map.of(
          "Retain", Directive.RETAIN,
          "Release", Directive.RELEASE,
          "RetainWeak", Directive.RETAIN_WEAK,
          "ReleaseWeak", Directive.RELEASE_WEAK,
          "Reuse", Directive.REUSE,
          "Immortal", Directive.IMMORTAL,
          "PoolPush", Directive.POOL_PUSH,
          "PoolPop", Directive.POOL_POP,
          "Autorelease", Directive.AUTORELEASE);

  /** A class whose presence says that a loader's classes may be annotated. */
  static final String API_CLASS = "dev/refscope/RefCounted";

  private Annotations() {}

  public static boolean areMentionedIn(String constantPool) {
    return constantPool.contains(PACKAGE);
  }

  public static boolean isStrong(FieldNode field) {
    return find(field.visibleAnnotations, "Strong") != null;
  }

  public static boolean isUnowned(FieldNode field) {
    return find(field.visibleAnnotations, "Unowned") != null;
  }

  /** The rule, or null if the class has no annotation that needs one. */
  static @Nullable Rule ruleOf(ClassNode type) {
    Rule rule = new Rule(type.name);
    AnnotationNode counted = find(type.visibleAnnotations, "RefCounted");
    boolean any = counted != null;
    if (counted != null) {
      rule.markAnnotated();
    }
    boolean handle = counted != null && counted.values != null && counted.values.contains(true);
    for (FieldNode field : type.fields) {
      if (find(field.visibleAnnotations, "Count") != null) {
        rule.add(Directive.COUNT, List.of(field.name));
        any = true;
      } else if (handle && (isStrong(field) || isUnowned(field))) {
        rule.add(Directive.HANDLE, List.of(field.name));
      }
    }
    for (MethodNode method : type.methods) {
      if (method.visibleAnnotations != null) {
        for (Map.Entry<String, Directive> each : ON_METHODS.entrySet()) {
          if (find(method.visibleAnnotations, each.getKey()) != null) {
            rule.add(each.getValue(), List.of(method.name + method.desc));
            any = true;
          }
        }
      }
    }
    return any ? rule : null;
  }

  private static @Nullable AnnotationNode find(
      @Nullable List<AnnotationNode> annotations, String name) {
    if (annotations != null) {
      for (AnnotationNode annotation : annotations) {
        if (annotation.desc.equals(PACKAGE + name + ";")) {
          return annotation;
        }
      }
    }
    return null;
  }
}
