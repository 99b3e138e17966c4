package dev.refscope.weave;

import dev.refscope.hooks.Hooks;
import dev.refscope.hooks.Op;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import org.jspecify.annotations.Nullable;

/** The advice that goes around a counting class's methods. It is inlined, so each is one call. */
enum Template {
  BORN,
  REBORN,
  CHANGING,
  DEATH,
  COUNT,
  TRY_COUNT,
  EXEMPT,
  EXEMPT_EXACT,
  EXEMPT_RESULT,
  PUSH,
  POP,
  AUTORELEASE;

  /** What an advice parameter stands for. */
  enum Value {
    OP,
    COUNTER,
    /** The first {@code int} argument, else 1. */
    AMOUNT,
    /** The first argument if it is a {@code boolean}, else true. */
    FLAG,
    /** The first argument if it is an {@code Object}, else null. */
    HOLDER,
    /** The first argument, else {@code this}, else null. */
    SUBJECT,
    /** A number for the top-level class. */
    FAMILY
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Bind {
    Value value();
  }

  Class<?> enter() {
    return this == TRY_COUNT ? Count.class : exit();
  }

  Class<?> exit() {
    return switch (this) {
      case BORN -> Born.class;
      case REBORN -> Reborn.class;
      case CHANGING -> Changing.class;
      case DEATH -> Death.class;
      case COUNT -> Count.class;
      case TRY_COUNT -> TryCount.class;
      case EXEMPT -> Exempt.class;
      case EXEMPT_EXACT -> ExemptExact.class;
      case EXEMPT_RESULT -> ExemptResult.class;
      case PUSH -> Push.class;
      case POP -> Pop.class;
      case AUTORELEASE -> Autorelease.class;
    };
  }

  interface Born {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object self) {
      Hooks.born(self);
    }
  }

  interface Reborn {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object self, @Bind(Value.COUNTER) int counter) {
      Hooks.reborn(self, counter);
    }
  }

  interface Changing {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This Object self,
        @Bind(Value.COUNTER) int counter,
        @Bind(Value.OP) int op,
        @Bind(Value.AMOUNT) int amount) {
      Hooks.changing(self, counter, op, amount);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.This Object self,
        @Bind(Value.OP) int op,
        @Bind(Value.AMOUNT) int amount,
        @Advice.Thrown @Nullable Throwable thrown) {
      if (thrown != null) {
        Hooks.rare(self, thrown, op, amount);
      }
    }
  }

  interface Death {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This Object self,
        @Bind(Value.COUNTER) int counter,
        @Bind(Value.FLAG) boolean dies) {
      if (dies) {
        Hooks.died(self, counter);
      }
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.This Object self, @Advice.Thrown @Nullable Throwable thrown) {
      if (thrown != null) {
        Hooks.rare(self, thrown, Op.DEATH, 0);
      }
    }
  }

  interface Count {
    @Advice.OnMethodEnter
    static long enter(
        @Advice.This Object self,
        @Bind(Value.COUNTER) int counter,
        @Bind(Value.OP) int op,
        @Bind(Value.AMOUNT) int amount,
        @Bind(Value.HOLDER) Object holder) {
      return Hooks.counting(self, counter, op, amount, holder);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.This Object self,
        @Bind(Value.COUNTER) int counter,
        @Bind(Value.OP) int op,
        @Bind(Value.AMOUNT) int amount,
        @Bind(Value.HOLDER) Object holder,
        @Advice.Enter long before,
        @Advice.Thrown Throwable thrown) {
      Hooks.counted(self, counter, op, amount, holder, before, false, thrown);
    }
  }

  interface TryCount {
    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.This Object self,
        @Bind(Value.COUNTER) int counter,
        @Bind(Value.OP) int op,
        @Bind(Value.AMOUNT) int amount,
        @Bind(Value.HOLDER) Object holder,
        @Advice.Enter long before,
        @Advice.Return boolean taken,
        @Advice.Thrown Throwable thrown) {
      Hooks.counted(self, counter, op, amount, holder, before, !taken, thrown);
    }
  }

  interface Exempt {
    @Advice.OnMethodExit
    static void exit(@Bind(Value.SUBJECT) Object subject) {
      Hooks.rare(subject, null, Op.EXEMPT, 0);
    }
  }

  /** For a constructor whose subclasses may hold a real resource. */
  interface ExemptExact {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object self, @Advice.Origin Class<?> declaring) {
      if (self.getClass() == declaring) {
        Hooks.rare(self, null, Op.EXEMPT, 0);
      }
    }
  }

  interface ExemptResult {
    @Advice.OnMethodExit
    static void exit(@Advice.Return Object made) {
      Hooks.rare(made, null, Op.EXEMPT, 0);
    }
  }

  interface Push {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Return(typing = Assigner.Typing.DYNAMIC) Object token,
        @Bind(Value.FAMILY) int family) {
      Hooks.rare(token, null, Op.PUSHED, family);
    }
  }

  interface Pop {
    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Bind(Value.SUBJECT) Object token,
        @Bind(Value.FAMILY) int family,
        @Advice.Thrown Throwable thrown) {
      Hooks.rare(token, thrown, Op.POPPED, family);
    }
  }

  interface Autorelease {
    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Bind(Value.SUBJECT) Object subject,
        @Bind(Value.FAMILY) int family,
        @Advice.Thrown Throwable thrown) {
      Hooks.rare(subject, thrown, Op.AUTORELEASED, family);
    }
  }
}
