package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.hooks.Bridge;
import dev.refscope.site.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Inserts calls of the hooks into one method. They leave its stack and its locals as they were. */
final class Probes {
  /** The most that a hook puts on the stack; a later analysis needs to know. */
  static final int MAX_STACK = 5;

  private static final String OBJECT = "java/lang/Object";

  private final Body body;
  private final MethodNode method;
  private final InsnList atEntry = new InsnList();
  private final InsnList constructed = new InsnList();
  private final InsnList onThrow = new InsnList();
  private final int firstKept;
  private int kept;
  private boolean any;

  /** Takes how many values may be kept in new locals for the whole method. */
  Probes(Body body, int mostKept) {
    this.body = body;
    this.method = body.method();
    this.firstKept = method.maxLocals;
    method.maxLocals += mostKept;
  }

  /** Takes a step with the value on top of the stack, and drops that value. */
  static InsnList step(Step step, boolean exceptional) {
    String hook = exceptional ? "stepAnyValue" : "step";
    return list(
        new LdcInsnNode(step.id()),
        new MethodInsnNode(Opcodes.INVOKESTATIC, Bridge.NAME, hook, "(Ljava/lang/Object;I)V"));
  }

  /**
   * Takes a step with the value in a local if the boolean on the stack, which stays, is this one.
   */
  static InsnList stepIf(boolean wanted, int slot, Step step) {
    return list(
        new InsnNode(Opcodes.DUP),
        new InsnNode(wanted ? Opcodes.ICONST_1 : Opcodes.ICONST_0),
        new VarInsnNode(Opcodes.ALOAD, slot),
        new LdcInsnNode(step.id()),
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, Bridge.NAME, "stepIf", "(ZZLjava/lang/Object;I)V"));
  }

  /** Calls the hook for an {@link Op} with the value on top of the stack, and drops that value. */
  static InsnList rare(int op, int argument) {
    return list(
        new InsnNode(Opcodes.ACONST_NULL),
        new IntInsnNode(Opcodes.BIPUSH, op),
        new LdcInsnNode(argument),
        rareCall());
  }

  /** The same for a constant subject, with the argument on top of the stack. */
  static InsnList rareWithArgument(String subject, int op) {
    InsnList code = new InsnList();
    for (AbstractInsnNode below :
        List.of(
            new LdcInsnNode(subject),
            new InsnNode(Opcodes.ACONST_NULL),
            new IntInsnNode(Opcodes.BIPUSH, op))) {
      code.add(list(below, new InsnNode(Opcodes.SWAP)));
    }
    code.add(rareCall());
    return code;
  }

  private static MethodInsnNode rareCall() {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, Bridge.NAME, "rare", "(Ljava/lang/Object;Ljava/lang/Throwable;II)V");
  }

  static InsnList list(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    for (AbstractInsnNode instruction : instructions) {
      list.add(instruction);
    }
    return list;
  }

  /** A hook with the instructions that load its value in front. */
  static InsnList with(InsnList hook, AbstractInsnNode... load) {
    hook.insert(list(load));
    return hook;
  }

  void atEntry(InsnList code) {
    atEntry.add(code);
    any = true;
  }

  void before(AbstractInsnNode instruction, InsnList code) {
    method.instructions.insertBefore(instruction, code);
    any = true;
  }

  /** Gives the hook the result of an instruction. */
  void after(AbstractInsnNode instruction, InsnList hook) {
    method.instructions.insert(instruction, with(hook, new InsnNode(Opcodes.DUP)));
    any = true;
  }

  /** Gives the hook a value that lies on the stack under values of these types, topmost last. */
  void beforeWithOperand(AbstractInsnNode instruction, List<Type> above, InsnList hook) {
    InsnList code = with(hook, new InsnNode(Opcodes.DUP));
    int slot = method.maxLocals;
    for (Type type : above) {
      code.insert(new VarInsnNode(type.getOpcode(Opcodes.ISTORE), slot));
      code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slot));
      slot += type.getSize();
    }
    before(instruction, code);
  }

  /** The same, but after the instruction, which must leave nothing on the stack. */
  void afterWithOperand(AbstractInsnNode instruction, List<Type> above, InsnList hook) {
    beforeWithOperand(instruction, above, new InsnList());
    method.instructions.insert(instruction, hook);
  }

  /** Gives the hook the latest result of some calls, which is kept in a new local until then. */
  void beforeWithResultOf(
      AbstractInsnNode instruction, Set<AbstractInsnNode> calls, InsnList hook) {
    int slot = firstKept + kept++;
    atEntry(clear(slot));
    for (AbstractInsnNode call : calls) {
      after(call, list(new VarInsnNode(Opcodes.ASTORE, slot)));
    }
    hook.add(clear(slot));
    before(instruction, with(hook, new VarInsnNode(Opcodes.ALOAD, slot)));
  }

  private static InsnList clear(int slot) {
    return list(new InsnNode(Opcodes.ACONST_NULL), new VarInsnNode(Opcodes.ASTORE, slot));
  }

  /** Takes a step with an operand of a call, if that returns false. */
  void ifDeclined(AbstractInsnNode call, List<Type> above, Step step) {
    // Above the locals that any other hook of this call uses.
    int slot = method.maxLocals + 2 * Flow.operandCount(call);
    beforeWithOperand(call, above, list(new VarInsnNode(Opcodes.ASTORE, slot)));
    method.instructions.insert(call, stepIf(false, slot, step));
  }

  /** Copies an input into a new local, since the method may overwrite its own. */
  int keep(int input) {
    int slot = firstKept + kept++;
    atEntry(
        list(
            new VarInsnNode(Opcodes.ALOAD, body.slotOf(input)),
            new VarInsnNode(Opcodes.ASTORE, slot)));
    return slot;
  }

  /**
   * Has the object of a constructor kept from the moment that it exists. Returns the local, which
   * is null before then, or -1 if there is no such single moment.
   */
  int keepConstructed() {
    List<MethodInsnNode> superCalls = Constructors.superCalls(method);
    if (superCalls.size() != 1 || constructed.size() > 0) {
      return constructed.size() > 0 ? ((VarInsnNode) constructed.getLast()).var : -1;
    }
    int slot = firstKept + kept++;
    atEntry(clear(slot));
    constructed.add(list(new VarInsnNode(Opcodes.ALOAD, 0), new VarInsnNode(Opcodes.ASTORE, slot)));
    return slot;
  }

  /** Runs the code when an exception leaves the method. It may use only the kept locals. */
  void onThrow(InsnList code) {
    onThrow.add(code);
  }

  /** Completes the method, and says whether it changed. */
  boolean finish() {
    if (kept > 0) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof FrameNode frame) {
          frame.local = withKept(frame.local);
        }
      }
    }
    if (onThrow.size() > 0) {
      addHandler();
    }
    method.instructions.insert(atEntry);
    method.maxStack += MAX_STACK;
    return any;
  }

  private void addHandler() {
    LabelNode start = new LabelNode();
    if (method.name.equals("<init>")) {
      List<MethodInsnNode> superCalls = Constructors.superCalls(method);
      if (superCalls.size() != 1) {
        return;
      }
      constructed.add(start);
      method.instructions.insert(superCalls.get(0), constructed);
    } else {
      method.instructions.insert(start);
    }
    LabelNode handler = new LabelNode();
    method.instructions.add(handler);
    if ((body.owner().version & 0xFFFF) >= Opcodes.V1_6) {
      Object[] locals = withKept(List.of()).toArray();
      method.instructions.add(
          new FrameNode(
              Opcodes.F_NEW, locals.length, locals, 1, new Object[] {"java/lang/Throwable"}));
    }
    method.instructions.add(onThrow);
    method.instructions.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  private List<Object> withKept(List<Object> locals) {
    List<Object> all = new ArrayList<>(locals);
    int slots = 0;
    for (Object local : locals) {
      slots += Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
    }
    all.addAll(Collections.nCopies(firstKept - slots, Opcodes.TOP));
    all.addAll(Collections.nCopies(kept, OBJECT));
    return all;
  }
}
