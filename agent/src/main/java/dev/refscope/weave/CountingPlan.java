package dev.refscope.weave;

import dev.refscope.hooks.Op;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import dev.refscope.site.Counter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides where a class keeps its count, and which of its methods get which hook. */
final class CountingPlan {
  private final ClassNode type;
  private final Rules rules;
  private final Rules own;
  private final Catalog catalog;
  private final List<ClassNode> lineage = new ArrayList<>();
  private final CountWrites writes;
  private final List<Hook> hooks = new ArrayList<>();
  private List<String> countPaths = List.of();
  private List<String> weakCountPaths = List.of();
  private @Nullable ClassNode root;
  private @Nullable Problem problem;

  CountingPlan(ClassNode type, Rules rules, Catalog catalog) {
    this.type = type;
    this.rules = rules;
    this.own = catalog.ownRules(type.name);
    this.catalog = catalog;
    lineage.add(type);
    if (type.superName != null && rules.isCounted() && !rules.has(Directive.DEATH)) {
      lineage.addAll(catalog.files().lineage(type.superName));
    }
    writes = new CountWrites(lineage, rules);
    if (own.isUnfit(type)) {
      problem = new Problem("it counts in another way", own.origin(Directive.UNFIT));
    } else if (rules.isCounted()) {
      findCount();
    }
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0 && (method.access & Opcodes.ACC_BRIDGE) == 0) {
        planMarked(method);
      }
      if (root != null && CountWrites.hasInstanceCode(method)) {
        planCounting(method);
      }
    }
  }

  List<Hook> hooks() {
    return hooks;
  }

  /** The class that declares the count, or null if there is none to track. */
  @Nullable ClassNode root() {
    return root;
  }

  /** Why a class that should be tracked cannot be, or null. */
  @Nullable Problem problem() {
    return problem;
  }

  Counter counter(int id, boolean hasFields) {
    return new Counter(id, countPaths, weakCountPaths, hasFields);
  }

  /** Whether this subclass overrides its release with one that never reaches the count. */
  boolean bypassesCount() {
    for (MethodNode method : type.methods) {
      if (!isRoot()
          && CountWrites.hasInstanceCode(method)
          && method.desc.startsWith("()")
          && rules.counting(method.name, method.desc) == Directive.RELEASE
          && Rules.usualMeaning(method.name) != null) {
        return !callsRelease(method) && !changesCount(writes.changedBy(method));
      }
    }
    return false;
  }

  Set<MethodNode> privateHelpers(MethodNode method) {
    Set<MethodNode> helpers = new HashSet<>();
    for (MethodNode helper : writes.withHelpers(method)) {
      if ((helper.access & Opcodes.ACC_PRIVATE) != 0 && changesCount(writes.changedBy(helper))) {
        helpers.add(helper);
      }
    }
    return helpers;
  }

  boolean isRoot() {
    return type.equals(root);
  }

  /** Has the births seen in this class's constructors. */
  void planBirths() {
    for (MethodNode method : type.methods) {
      if (method.name.equals("<init>") && !delegates(method)) {
        hooks.add(new Hook(method, Template.BORN, 0));
      }
    }
  }

  private boolean callsRelease(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() == Opcodes.INVOKESPECIAL
          && ((MethodInsnNode) instruction).owner.equals(type.superName)) {
        return true;
      }
    }
    return writes.forwards(method, Directive.RELEASE);
  }

  private boolean delegates(MethodNode constructor) {
    List<MethodInsnNode> calls = Constructors.superCalls(constructor);
    return !calls.isEmpty() && calls.get(0).owner.equals(type.name);
  }

  private void findCount() {
    boolean declaredHere = own.isCounted();
    boolean concrete = (type.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE)) == 0;
    countPaths =
        rules.has(Directive.COUNT)
            ? rules.words(Directive.COUNT)
            : inferred(Directive.RETAIN, Directive.RELEASE);
    for (String path : countPaths) {
      root = root != null ? root : writes.declaring(firstField(path));
    }
    if (rules.has(Directive.DEATH) && root == null && !declaredHere) {
      return;
    }
    problem = new Diagnosis(lineage, rules, catalog, writes).problem(root != null, countPaths);
    if (problem != null) {
      // A subclass may bring what an abstract class lacks. That is no help if the count is here,
      // or if the subclass is a library's, which is not woven.
      boolean described = rules.has(Directive.COUNT) && rules.has(Directive.RELEASE);
      boolean settled = declaredHere && (isRoot() || (described && catalog.isLibrary(type.name)));
      problem = concrete || settled ? problem : null;
      root = null;
      return;
    }
    weakCountPaths =
        new ArrayList<>(
            rules.has(Directive.WEAK_COUNT)
                ? rules.words(Directive.WEAK_COUNT)
                : inferred(Directive.RETAIN_WEAK, Directive.RELEASE_WEAK));
    weakCountPaths.removeAll(countPaths);
  }

  /** The fields that both directions change, which leaves out statistics and flags. */
  private List<String> inferred(Directive up, Directive down) {
    Set<String> fields = writes.changedBy(down);
    if (!writes.methods(up).isEmpty()) {
      fields.retainAll(writes.changedBy(up));
    }
    if (up == Directive.RETAIN && fields.size() > 1) {
      fields.removeAll(writes.changedBy(Directive.RETAIN_WEAK));
    }
    return List.copyOf(fields);
  }

  private void planCounting(MethodNode method) {
    Directive kind = rules.counting(method.name, method.desc);
    boolean announces = rules.has(Directive.DEATH);
    if (kind != null) {
      boolean weak = kind == Directive.RETAIN_WEAK || kind == Directive.RELEASE_WEAK;
      boolean changes = weak || changesCount(writes.changedBy(method));
      boolean plain = Type.getArgumentCount(method.desc) <= 1 && isRoot();
      boolean direct = !weak && changesCount(writes.changedDirectlyBy(method));
      if (direct || ((plain || changes) && !writes.forwards(method, kind))) {
        boolean tries =
            (kind == Directive.RETAIN || kind == Directive.RETAIN_WEAK)
                && method.desc.endsWith("Z");
        hooks.add(
            new Hook(
                method,
                announces ? Template.CHANGING : tries ? Template.TRY_COUNT : Template.COUNT,
                Rules.COUNTING.indexOf(kind)));
      }
    } else if (rules.lists(Directive.DEATH, method.name, method.desc)) {
      hooks.add(new Hook(method, Template.DEATH, Op.DEATH));
    } else if (rules.lists(Directive.REUSE, method.name, method.desc)) {
      hooks.add(
          new Hook(
              method,
              announces
                  ? Template.REBORN
                  : method.desc.endsWith("Z") ? Template.TRY_COUNT : Template.COUNT,
              Op.REUSE));
    } else if (!announces
        && !method.name.equals("<init>")
        && changesCount(writes.changedDirectlyBy(method))
        && !isHelper(method)) {
      hooks.add(new Hook(method, Template.COUNT, Op.WRITE));
    }
  }

  private boolean isHelper(MethodNode candidate) {
    for (MethodNode method : type.methods) {
      if ((rules.counting(method.name, method.desc) != null
              || rules.lists(Directive.REUSE, method.name, method.desc))
          && writes.withHelpers(method).contains(candidate)) {
        return true;
      }
    }
    return false;
  }

  private void planMarked(MethodNode method) {
    // An override is left out, since it usually calls the method that is marked.
    if (own.lists(Directive.IMMORTAL, method.name, method.desc)) {
      boolean ofItself = method.name.equals("<init>") && own.has(Directive.FORWARDS);
      boolean factory =
          (method.access & Opcodes.ACC_STATIC) != 0 && method.desc.endsWith(")L" + type.name + ";");
      hooks.add(
          new Hook(
              method,
              ofItself ? Template.EXEMPT_EXACT : factory ? Template.EXEMPT_RESULT : Template.EXEMPT,
              Op.EXEMPT));
    } else if (own.lists(Directive.POOL_PUSH, method.name, method.desc)) {
      hooks.add(new Hook(method, Template.PUSH, Op.PUSHED));
    } else if (own.lists(Directive.POOL_POP, method.name, method.desc)) {
      hooks.add(new Hook(method, Template.POP, Op.POPPED));
    } else if (own.lists(Directive.AUTORELEASE, method.name, method.desc)) {
      hooks.add(new Hook(method, Template.AUTORELEASE, Op.AUTORELEASED));
    }
  }

  private boolean changesCount(Set<String> fields) {
    for (String path : countPaths) {
      if (fields.contains(firstField(path))) {
        return true;
      }
    }
    return false;
  }

  private static String firstField(String path) {
    return path.indexOf('.') < 0 ? path : path.substring(0, path.indexOf('.'));
  }
}
