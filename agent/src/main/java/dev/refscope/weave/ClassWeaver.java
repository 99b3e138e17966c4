package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.hooks.Op;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import dev.refscope.site.Counter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites one class. */
final class ClassWeaver {
  private static final int HIDDEN =
      Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC;

  private final ClassReader reader;
  private final ClassNode type;
  private final Catalog catalog;
  private final List<FieldNode> addedFields = new ArrayList<>();
  private final List<MethodNode> addedMethods = new ArrayList<>();

  /** The methods with new code, by name and descriptor. */
  private final Set<String> changed = new HashSet<>();

  ClassWeaver(byte[] bytes, Catalog catalog, Selector.Need need) {
    this.reader = new ClassReader(bytes);
    this.catalog = catalog;
    type =
        need == Selector.Need.GUARDS
            ? new GuardedMethods(catalog.rules(reader.getClassName()))
            : new ClassNode();
    reader.accept(type, ClassReader.EXPAND_FRAMES);
  }

  ClassNode type() {
    return type;
  }

  /** Adds the ledger's fields. Private and transient, they are no part of the serial form. */
  void addFields() {
    addedFields.add(new FieldNode(HIDDEN, Counter.WORD_FIELD, "J", null, null));
    addedFields.add(new FieldNode(HIDDEN, Counter.LIFE_FIELD, "Ljava/lang/Object;", null, null));
  }

  /** Adds these methods. A class that was defined with them must have them ever after. */
  void addStandIns(List<StandIn> standIns) {
    for (MethodNode method : standIns.isEmpty() ? List.<MethodNode>of() : type.methods) {
      note(method, MethodReferences.redirect(type, method, standIns));
    }
    for (StandIn standIn : standIns) {
      addedMethods.add(standIn.method());
    }
    type.methods.addAll(addedMethods);
  }

  void hookCounting(CountingPlan plan, Rules rules, int counterId) {
    Set<MethodNode> hooked = new HashSet<>();
    for (Hook hook : plan.hooks()) {
      // What a release throws, itself or through a helper, its own hook accounts for.
      hooked.addAll(
          hook.op() == Op.RELEASE && hook.template() == Template.COUNT
              ? plan.privateHelpers(hook.method())
              : Set.of());
      hooked.add(hook.method());
    }
    // A library's other exceptions are its own business; its profile names those that matter.
    boolean everyMethod =
        plan.root() != null && !rules.has(Directive.GUARD) && !rules.has(Directive.DEATH);
    for (MethodNode method : type.methods) {
      boolean listed = rules.lists(Directive.GUARD, method.name, method.desc);
      if (listed
          || (everyMethod
              && CountWrites.hasInstanceCode(method)
              && !hooked.contains(method)
              && (method.access & Opcodes.ACC_SYNTHETIC) == 0)) {
        note(method, Guards.watchRejections(new Body(type, method), listed));
      }
    }
    for (Hook hook : plan.hooks()) {
      Advisor.advise(type, hook, counterId);
      note(hook.method(), true);
    }
  }

  void hookConstructors() {
    for (MethodNode method : type.methods) {
      if (method.name.equals("<init>")) {
        note(method, Guards.watchConstructor(new Body(type, method)));
      }
    }
  }

  void hookSites(boolean own, Set<String> tooLarge) {
    Holdings holdings = new Holdings(type, catalog);
    Map<MethodNode, SiteWeaver> weavers = new LinkedHashMap<>();
    for (MethodNode method : type.methods) {
      Body body = new Body(type, method);
      if (!tooLarge.contains(method.name + method.desc)
          && SiteWeaver.mayHaveSites(body, catalog, holdings)) {
        weavers.put(method, new SiteWeaver(body, catalog, holdings, own));
      }
    }
    // Only now is it known which collections the class puts counted objects in.
    Measures measures = new Measures(type, holdings);
    for (MethodNode method : type.methods) {
      if (!tooLarge.contains(method.name + method.desc)) {
        LimitWeaver limits = new LimitWeaver(new Body(type, method), holdings, measures);
        SiteWeaver sites = weavers.get(method);
        note(method, sites != null && sites.weave());
        note(method, limits.weave());
      }
    }
  }

  /** The new class file, or null if nothing changed. */
  byte @Nullable [] result() {
    if (changed.isEmpty() && addedFields.isEmpty() && addedMethods.isEmpty()) {
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(new Changes(writer), 0);
    return writer.toByteArray();
  }

  private void note(MethodNode method, boolean isChanged) {
    if (isChanged) {
      changed.add(method.name + method.desc);
    }
  }

  /** Spares parsing hundreds of methods for the sake of one. */
  private static final class GuardedMethods extends ClassNode {
    private final Rules rules;

    GuardedMethods(Rules rules) {
      super(Opcodes.ASM9);
      this.rules = rules;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return rules.lists(Directive.GUARD, name, descriptor)
          ? super.visitMethod(access, name, descriptor, signature, exceptions)
          : null;
    }
  }

  /** Leaves the other methods to the writer, which copies their bytes without parsing them. */
  private final class Changes extends ClassVisitor {
    Changes(ClassWriter writer) {
      super(Opcodes.ASM9, writer);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      if (!changed.contains(name + descriptor)) {
        return super.visitMethod(access, name, descriptor, signature, exceptions);
      }
      Objects.requireNonNull(Body.declared(type, name, descriptor)).accept(cv);
      return null;
    }

    @Override
    public void visitEnd() {
      for (FieldNode field : addedFields) {
        field.accept(cv);
      }
      for (MethodNode method : addedMethods) {
        method.accept(cv);
      }
      super.visitEnd();
    }
  }
}
