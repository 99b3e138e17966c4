package dev.refscope.weave;

import dev.refscope.code.Body;
import dev.refscope.code.Flow;
import dev.refscope.hooks.Op;
import dev.refscope.profile.Catalog;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import dev.refscope.site.Source;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import dev.refscope.site.WovenMethod;
import dev.refscope.weave.Spot.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Gives each site in an application method an id, and a hook that passes it. */
final class SiteWeaver {
  /** Finding exits takes time for each pair of sites. */
  private static final int MAX_SPOTS_FOR_EXITS = 100;

  private final Body body;
  private final Catalog catalog;
  private final Values values;
  private final List<Spot> spots;
  private final LossFinder losses;
  private final WovenMethod woven;
  private Set<AbstractInsnNode> normalPaths = Set.of();

  SiteWeaver(Body body, Catalog catalog, Holdings holdings, boolean own) {
    Calls calls = new Calls(catalog);
    this.body = body;
    this.catalog = catalog;
    Flow flow = new Flow(body);
    values = new Values(flow, catalog, calls, holdings);
    spots = new SpotFinder(flow, catalog, calls, values, holdings).find();
    losses = new LossFinder(flow, calls, values, holdings);
    woven =
        new WovenMethod(
            Place.of(body, body.firstLine()),
            body.method().desc,
            own,
            !body.isStatic(),
            catalog.files());
  }

  /** A quick look that spares most methods the analysis. */
  static boolean mayHaveSites(Body body, Catalog catalog, Holdings holdings) {
    MethodNode method = body.method();
    if (method.instructions.size() == 0 || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return false;
    }
    for (FieldNode field :
        method.name.equals("<init>") ? holdings.instanceFields() : List.<FieldNode>of()) {
      if (holdings.holdsOne(field)) {
        return true;
      }
    }
    Calls calls = new Calls(catalog);
    if (catalog.isOfInterest(body.owner().name)
        || (holdings.passesObjects() && method.desc.contains(Values.OBJECT))
        || holdings.isRemovalTest(method)
        || catalog.isMentionedIn(method.desc)
        || LossFinder.isEnding(method)
        || calls.contract(body.owner().name, method.name, method.desc) != Contract.UNKNOWN) {
      return true;
    }
    for (AbstractInsnNode at : method.instructions) {
      boolean found = false;
      if (at instanceof MethodInsnNode call) {
        found =
            catalog.isMentionedIn(call.desc)
                || catalog.isOfInterest(call.owner)
                || !catalog.rules(call.owner).all().isEmpty()
                || call.name.equals("clear")
                || (call.name.startsWith("compute") && holdings.hasContainer())
                || (holdings.passesObjects() && Values.mayPassOn(call))
                || calls.removes(call)
                || holdings.holders().givesUpHolder(call);
      } else if (at instanceof FieldInsnNode field) {
        FieldNode own =
            at.getOpcode() == Opcodes.PUTFIELD ? holdings.field(Values.fieldName(field)) : null;
        found =
            catalog.isMentionedIn(field.desc)
                || holdings.isUntyped(field)
                || (own != null && holdings.holders().holdsHolder(own));
      } else if (at instanceof TypeInsnNode typed) {
        found = catalog.isOfInterest(typed.desc);
      }
      if (found) {
        return true;
      }
    }
    return false;
  }

  /** Weaves the method, and says whether it changed. */
  boolean weave() {
    // A field loses its old object before it gets the new one.
    spots.addAll(0, losses.find(spots));
    if (spots.isEmpty()) {
      return false;
    }
    // Ids first: exits are read from the code as it was.
    normalPaths = Exits.withoutExceptions(body.method().instructions.getFirst());
    List<Step> steps = new ArrayList<>();
    for (Spot spot : spots) {
      steps.add(
          step(
              spot.action(),
              spot,
              spot.at() == null ? woven.place().line() : Body.lineOf(spot.at())));
    }
    int results = 0;
    for (Spot spot : spots) {
      results += spot.placement() == Placement.EARLIER_RESULT ? 1 : 0;
    }
    Probes probes = new Probes(body, body.inputs().size() + 1 + results);
    for (int i = 0; i < spots.size(); i++) {
      insert(probes, spots.get(i), steps.get(i));
    }
    for (int i = 0; i < spots.size(); i++) {
      if (spots.get(i).placement() == Placement.INPUT) {
        insertExits(probes, spots.get(i), steps.get(i));
      }
    }
    Steps.publish(woven);
    return probes.finish();
  }

  private void insert(Probes probes, Spot spot, Step step) {
    Placement placement = spot.placement();
    if (placement == Placement.FIELD_ON_ABORT) {
      insertOnAbort(probes, Objects.requireNonNull(spot.field()), step);
      return;
    }
    InsnList hook = hookFor(spot, step);
    AbstractInsnNode at = spot.at();
    FieldNode field = spot.field();
    if (field != null) {
      boolean isStatic = (field.access & Opcodes.ACC_STATIC) != 0;
      hook.insert(
          new FieldInsnNode(
              isStatic ? Opcodes.GETSTATIC : Opcodes.GETFIELD,
              body.owner().name,
              field.name,
              field.desc));
      if (!isStatic) {
        hook.insert(
            at == null
                ? Probes.list(new VarInsnNode(Opcodes.ALOAD, 0))
                : Probes.list(new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.POP)));
      }
    }
    if (at == null) {
      probes.atEntry(
          field != null
              ? hook
              : Probes.with(hook, new VarInsnNode(Opcodes.ALOAD, body.slotOf(spot.index()))));
      return;
    }
    switch (placement) {
      case RESULT -> probes.after(at, hook);
      case RECEIVER_AFTER -> probes.afterWithOperand(at, operandsAbove(at, 0), hook);
      case OPERAND_IF_DECLINED -> probes.ifDeclined(at, operandsAbove(at, spot.index()), step);
      case EARLIER_RESULT -> probes.beforeWithResultOf(at, spot.value(), hook);
      case LOCAL_IF_TRUE -> probes.before(at, Probes.stepIf(true, spot.index(), step));
      case TOP_OF_STACK -> probes.beforeWithOperand(at, List.of(), hook);
      case OPERAND, ELEMENTS_OF_OPERAND ->
          probes.beforeWithOperand(at, operandsAbove(at, spot.index()), hook);
      case NONE -> probes.before(at, Probes.with(hook, new InsnNode(Opcodes.ACONST_NULL)));
      default -> probes.before(at, hook);
    }
  }

  private InsnList hookFor(Spot spot, Step step) {
    if (spot.action() == Action.LET_GO) {
      return Probes.rare(Op.ELEMENTS, step.id());
    }
    return switch (spot.placement()) {
      case NONE -> Probes.rare(Op.PUSH_SITE, step.id());
      case ELEMENTS_OF_FIELD, ELEMENTS_OF_OPERAND, EARLIER_RESULT ->
          Probes.rare(Op.ELEMENTS, step.id());
      default -> Probes.step(step, isExceptional(spot.at()));
    };
  }

  private boolean isExceptional(@Nullable AbstractInsnNode at) {
    return at != null && !normalPaths.contains(at);
  }

  private void insertOnAbort(Probes probes, FieldNode field, Step step) {
    int self = probes.keepConstructed();
    if (self >= 0) {
      String owner = body.owner().name;
      probes.onThrow(
          Probes.with(
              Probes.step(step, true),
              new VarInsnNode(Opcodes.ALOAD, self),
              new TypeInsnNode(Opcodes.CHECKCAST, owner),
              new FieldInsnNode(Opcodes.GETFIELD, owner, field.name, field.desc)));
    }
  }

  private void insertExits(Probes probes, Spot entry, Step step) {
    int slot = probes.keep(entry.index());
    for (AbstractInsnNode at : body.method().instructions.toArray()) {
      if (Body.isReturn(at) && !step.site().always()) {
        probes.before(
            at,
            Probes.with(
                Probes.step(step(Action.EXIT, entry, Body.lineOf(at)), isExceptional(at)),
                new VarInsnNode(Opcodes.ALOAD, slot)));
      }
    }
    probes.onThrow(
        Probes.with(
            Probes.step(step(Action.THROWN, entry, woven.place().line()), true),
            new VarInsnNode(Opcodes.ALOAD, slot)));
  }

  private Step step(Action action, Spot spot, int line) {
    FieldNode field = spot.field();
    Source source =
        field != null
            ? new Source(0, 0, spot.target().field(), false)
            : values.sourceOf(spot.value());
    String type =
        field != null ? Type.getType(field.desc).getInternalName() : values.typeOf(spot.value());
    int exitLine = action.leavesMethod() ? line : exitAfter(spot);
    return Steps.add(
        action,
        new Site(
            woven,
            line,
            source,
            spot.target(),
            type,
            !type.isEmpty() && catalog.isWrapper(type),
            exitLine,
            isOnEveryPath(action, spot)));
  }

  private int exitAfter(Spot spot) {
    if (spots.size() > MAX_SPOTS_FOR_EXITS || spot.value().isEmpty()) {
      return 0;
    }
    return Exits.after(
        spot.at() == null ? body.method().instructions.getFirst() : spot.at(),
        sitesOfSameValue(spot, false),
        false);
  }

  private boolean isOnEveryPath(Action action, Spot spot) {
    return switch (action) {
      case ENTER -> isAlwaysSpent(spot);
      case CALL_RELEASE -> isAlwaysReleased(spot);
      case CALL_RETAIN ->
          Exits.after(
                  body.method().instructions.getFirst(),
                  Set.of(Objects.requireNonNull(spot.at())),
                  true)
              == Site.ONLY_BY_EXCEPTION;
      default -> false;
    };
  }

  /** Whether the method parts with an input on every normal path, and can get no other count. */
  private boolean isAlwaysSpent(Spot entry) {
    for (Spot other : spots) {
      if (other.action() == Action.CALL_RETAIN || other.action() == Action.RESULT) {
        return false;
      }
    }
    return isAlwaysReleased(entry);
  }

  private boolean isAlwaysReleased(Spot release) {
    if (spots.size() > MAX_SPOTS_FOR_EXITS) {
      return false;
    }
    AbstractInsnNode origin = values.identity(release.value()).iterator().next();
    AbstractInsnNode start =
        origin.getNext() == null || origin instanceof FieldInsnNode
            ? body.method().instructions.getFirst()
            : origin;
    return Exits.after(start, sitesOfSameValue(release, true), true) == Site.ONLY_BY_EXCEPTION;
  }

  /** The instructions that use the spot's object; or only those that part with its count. */
  private Set<AbstractInsnNode> sitesOfSameValue(Spot spot, boolean onlySpending) {
    Set<AbstractInsnNode> identity = values.identity(spot.value());
    Set<AbstractInsnNode> sites = new HashSet<>();
    for (Spot other : spots) {
      if (other.at() != null
          && other.placement() != Placement.RESULT
          && other.action() != Action.DECLINED
          && (!onlySpending
              || other.action() == Action.CALL_RELEASE
              || other.target().contract() == Contract.TAKES)
          && !Collections.disjoint(identity, values.identity(other.value()))) {
        sites.add(other.at());
      }
    }
    return sites;
  }

  private static List<Type> operandsAbove(AbstractInsnNode call, int operand) {
    List<Type> arguments =
        List.of(
            Type.getArgumentTypes(
                call instanceof MethodInsnNode method
                    ? method.desc
                    : ((InvokeDynamicInsnNode) call).desc));
    return arguments.subList(
        arguments.size() - (Flow.operandCount(call) - 1 - operand), arguments.size());
  }
}
