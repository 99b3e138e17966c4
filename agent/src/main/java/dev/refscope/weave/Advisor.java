package dev.refscope.weave;

import dev.refscope.code.Names;
import dev.refscope.hooks.Bridge;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.annotation.AnnotationDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.implementation.bytecode.constant.NullConstant;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import net.bytebuddy.pool.TypePool;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Inlines a {@link Template} into a method with Byte Buddy's Advice. Methods are described from
 * their descriptors alone, so that no other class file is read.
 */
final class Advisor {
  private static final Map<Template, Advice> PARSED = new EnumMap<>(Template.class);

  private Advisor() {}

  /** Replaces the hook's method in the class. */
  static synchronized void advise(ClassNode type, Hook hook, int counterId) {
    MethodNode method = hook.method();
    TypeDescription owner = describe(Type.getObjectType(type.name));
    ClassFileVersion version = ClassFileVersion.ofMinorMajor(type.version);
    Implementation.Context context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            owner,
            new AuxiliaryType.NamingStrategy.Suffixing("unused"),
            TypeInitializer.None.INSTANCE,
            version,
            version,
            Implementation.Context.FrameGeneration.EXPAND);
    MethodNode advised =
        new MethodNode(
            Opcodes.ASM9,
            method.access,
            method.name,
            method.desc,
            method.signature,
            method.exceptions.toArray(new String[0]));
    method.accept(
        advice(hook.template())
            .wrap(
                owner,
                new Planned(owner, hook, counterId),
                advised,
                context,
                TypePool.Empty.INSTANCE,
                0,
                ClassReader.EXPAND_FRAMES));
    for (AbstractInsnNode instruction : advised.instructions) {
      if (instruction instanceof MethodInsnNode call && call.owner.equals(Bridge.TEMPLATE)) {
        call.owner = Bridge.NAME;
      }
    }
    type.methods.set(type.methods.indexOf(method), advised);
  }

  /**
   * Loads Byte Buddy. The lock keeps two threads from initialising it at once, which can deadlock.
   */
  static void warmUp() {
    for (Template template :
        List.of(Template.BORN, Template.CHANGING, Template.DEATH, Template.REBORN)) {
      advice(template);
    }
  }

  private static synchronized Advice advice(Template template) {
    Advice advice = PARSED.get(template);
    if (advice == null) {
      Advice.WithCustomMapping mapping = Advice.withCustomMapping().bind(new Bindings());
      advice =
          template.enter() == template.exit()
              ? mapping.to(template.exit())
              : mapping.to(template.enter(), template.exit());
      PARSED.put(template, advice);
    }
    return advice;
  }

  private static TypeDescription describe(Type type) {
    return switch (type.getSort()) {
      case Type.ARRAY ->
          TypeDescription.ArrayProjection.of(describe(type.getElementType()), type.getDimensions());
      case Type.OBJECT ->
          new TypeDescription.Latent(
              type.getClassName(),
              Opcodes.ACC_PUBLIC,
              TypeDescription.ForLoadedType.of(Object.class).asGenericType());
      // The classes stand in the order of ASM's sorts.
      default ->
          TypeDescription.ForLoadedType.of(
              List.of(
                      void.class,
                      boolean.class,
                      char.class,
                      byte.class,
                      short.class,
                      int.class,
                      float.class,
                      long.class,
                      double.class)
                  .get(type.getSort()));
    };
  }

  /** A method's description that also carries what its advice needs to know. */
  private static final class Planned extends MethodDescription.Latent {
    private final Hook hook;
    private final int counterId;

    Planned(TypeDescription owner, Hook hook, int counterId) {
      super(owner, token(hook.method()));
      this.hook = hook;
      this.counterId = counterId;
    }

    private static MethodDescription.Token token(MethodNode method) {
      List<TypeDescription.Generic> parameters = new ArrayList<>();
      for (Type parameter : Type.getArgumentTypes(method.desc)) {
        parameters.add(describe(parameter).asGenericType());
      }
      return new MethodDescription.Token(
          method.name,
          method.access,
          describe(Type.getReturnType(method.desc)).asGenericType(),
          parameters);
    }
  }

  private static final class Bindings implements Advice.OffsetMapping.Factory<Template.Bind> {
    @Override
    public Class<Template.Bind> getAnnotationType() {
      return Template.Bind.class;
    }

    @Override
    public Advice.OffsetMapping make(
        ParameterDescription.InDefinedShape target,
        AnnotationDescription.Loadable<Template.Bind> annotation,
        AdviceType adviceType) {
      return new Binding(annotation.load().value());
    }
  }

  private record Binding(Template.Value value) implements Advice.OffsetMapping {
    @Override
    public Advice.OffsetMapping.Target resolve(
        TypeDescription owner,
        MethodDescription method,
        Assigner assigner,
        Advice.ArgumentHandler arguments,
        Sort sort) {
      return new Advice.OffsetMapping.Target.ForStackManipulation(
          load((Planned) method, assigner, arguments));
    }

    private StackManipulation load(
        Planned method, Assigner assigner, Advice.ArgumentHandler arguments) {
      Class<?> wanted =
          value == Template.Value.AMOUNT
              ? int.class
              : value == Template.Value.FLAG ? boolean.class : Object.class;
      for (ParameterDescription parameter : method.getParameters()) {
        TypeDescription.Generic type = parameter.getType();
        boolean fits =
            switch (value) {
              case SUBJECT -> true;
              case AMOUNT, FLAG, HOLDER -> type.asErasure().represents(wanted);
              default -> false;
            };
        if (fits) {
          return new StackManipulation.Compound(
              MethodVariableAccess.of(type).loadFrom(arguments.argument(parameter.getOffset())),
              assigner.assign(
                  type,
                  TypeDescription.ForLoadedType.of(wanted).asGenericType(),
                  Assigner.Typing.STATIC));
        }
      }
      return switch (value) {
        case OP -> IntegerConstant.forValue(method.hook.op());
        case COUNTER -> IntegerConstant.forValue(method.counterId);
        case FAMILY ->
            IntegerConstant.forValue(
                Names.outermost(method.getDeclaringType().getName()).hashCode());
        case AMOUNT, FLAG -> IntegerConstant.ONE;
        case HOLDER -> NullConstant.INSTANCE;
        case SUBJECT ->
            method.isStatic()
                ? NullConstant.INSTANCE
                : MethodVariableAccess.REFERENCE.loadFrom(arguments.argument(0));
      };
    }
  }
}
