package dev.refscope.blame;

import dev.refscope.code.Names;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Source;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import dev.refscope.site.Target;
import dev.refscope.site.WovenMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the woven methods' bytecode may do with a count. It needs no life to have run. */
final class CodeFacts {
  private static final int MAX_DEPTH = 4;

  private final Map<String, List<WovenMethod>> bySignature = new HashMap<>();
  private final Map<String, Step> fieldReleases = new HashMap<>();
  private final Map<String, Step> fieldStores = new HashMap<>();
  private final Set<String> clearedFields = new HashSet<>();
  private final Set<String> borrowingFields = new HashSet<>();
  private int known;

  /** Takes in the methods that have been woven since the last call. */
  void refresh() {
    for (WovenMethod method : Steps.methodsAfter(known)) {
      known++;
      bySignature
          .computeIfAbsent(
              method.place().method() + method.descriptor(), unused -> new ArrayList<>())
          .add(method);
      for (Step step : method.steps()) {
        if (step.action() == Action.STORE && step.site().target().contract() != Contract.LENDS) {
          fieldStores.putIfAbsent(step.site().target().field(), step);
        }
        String field = step.site().source().field();
        boolean handsOn = step.action() == Action.PASS && handsOn(step.site().target());
        if (step.action() == Action.DROP) {
          clearedFields.add(field);
          if (step.site().target().descriptor().isEmpty() && onlyClears(method, field)) {
            borrowingFields.add(field);
          }
        } else if (!field.isEmpty()
            && (handsOn || step.action() == Action.CALL_RELEASE)
            && !retainsField(method, field)) {
          fieldReleases.putIfAbsent(field, step);
        }
      }
    }
  }

  private static boolean onlyClears(WovenMethod method, String field) {
    return method.steps().stream()
        .noneMatch(
            step ->
                step.storesInto(field)
                    || (step.site().source().field().equals(field)
                        && !Set.of(Action.DROP, Action.VISIT, Action.RESULT)
                            .contains(step.action())));
  }

  /** Whether a method sets the field to null, and neither releases nor hands on what was in it. */
  boolean isClearedWithoutRelease(String field) {
    return borrowingFields.contains(field);
  }

  static boolean mayRetain(WovenMethod method) {
    return method.steps().stream().anyMatch(step -> step.action() == Action.CALL_RETAIN);
  }

  static boolean takesOutOf(WovenMethod method, String field) {
    return method.steps().stream().anyMatch(step -> step.takesOutOf(field));
  }

  static boolean retainsField(WovenMethod method, String field) {
    return method.steps().stream()
        .anyMatch(
            step ->
                step.action() == Action.CALL_RETAIN && step.site().source().field().equals(field));
  }

  /** Whether it is the test of a {@code removeIf}, whose element stays in its collection. */
  static boolean isRemovalTest(WovenMethod method) {
    return method.steps().stream()
        .anyMatch(
            step -> step.action() == Action.DROP && step.site().target().name().equals("removeIf"));
  }

  /** Whether any code takes objects out of the field. */
  boolean isEverCleared(String field) {
    return clearedFields.contains(field);
  }

  /** A site that releases or hands on what it finds in the field, or null. */
  @Nullable Step releaseOf(String field) {
    return fieldReleases.get(field);
  }

  /** A site that puts objects into the field, or null. */
  @Nullable Step storeInto(String field) {
    return fieldStores.get(field);
  }

  /** Whether the method uses up its caller's count on some path. */
  boolean consumes(WovenMethod method, int input) {
    return consumes(method, input, 0);
  }

  /** Whether the method that a call or a lambda leads to does. */
  boolean consumes(Target target) {
    return target.contract() == Contract.TAKES || consumes(target, 0);
  }

  /** Whether another class's version of the method uses up the count. */
  boolean siblingConsumes(WovenMethod method, int input) {
    for (WovenMethod other :
        bySignature.getOrDefault(method.place().method() + method.descriptor(), List.of())) {
      if (method.isInstance()
          && !other.equals(method)
          && !method.place().method().startsWith("<")
          && consumes(other, input)) {
        return true;
      }
    }
    return false;
  }

  /** A release in the step's method of a value from the same source, or null. */
  @Nullable Step releaseBeside(Step step) {
    for (Step other : step.site().method().steps()) {
      if (other.action() == Action.CALL_RELEASE
          && other.site().source().overlaps(step.site().source())) {
        return other;
      }
    }
    return null;
  }

  /** Whether the method has a release of the step's value that is none of these steps. */
  boolean hasOtherRelease(Step step, List<Step> taken) {
    return step.site().method().steps().stream()
        .anyMatch(
            other ->
                other.action() == Action.CALL_RELEASE
                    && other.site().source().overlaps(step.site().source())
                    && !taken.contains(other));
  }

  /**
   * How many other methods of its callee's class the step's method may pass the value to in place
   * of that callee, and that use up the count.
   */
  long consumingAlternatives(Step pass, List<Step> taken) {
    Target callee = pass.site().target();
    if (pass.action() != Action.PASS || !callee.descriptor().endsWith("V")) {
      return 0;
    }
    return pass.site().method().steps().stream()
        .filter(other -> other.action() == Action.PASS && !taken.contains(other))
        .filter(other -> other.site().source().overlaps(pass.site().source()))
        .map(other -> other.site().target())
        .filter(other -> other.owner().equals(callee.owner()) && consumes(other, 0))
        .distinct()
        .count();
  }

  /** Whether the method's result comes with a count, as opposed to a getter's. */
  boolean gives(WovenMethod method) {
    for (Step step : method.steps()) {
      Source source = step.site().source();
      if (step.action() == Action.CALL_RETAIN
          || (step.action() == Action.RETURN && source.inputs() == 0 && source.field().isEmpty())) {
        return true;
      }
    }
    return false;
  }

  /** The compiler copies a finally block for each way out, and they are one line to the reader. */
  static Stream<Step> copiesOf(Step step) {
    return step.site().method().steps().stream()
        .filter(
            other -> other.action() == step.action() && other.site().line() == step.site().line());
  }

  /** Whether a release is on every path, or in a finally block. */
  static boolean isUnconditional(Step release) {
    return release.site().always() || copiesOf(release).count() > 1;
  }

  /** Whether the step's method, on some path, uses up a count of the step's value. */
  boolean spendsBeside(Step step) {
    return step.site().method().steps().stream()
        .anyMatch(
            other -> other.site().source().overlaps(step.site().source()) && spends(other, 0));
  }

  /** Whether it is a static factory of a counted type, which by custom takes over its argument. */
  static boolean makesMessage(WovenMethod method) {
    return !method.isInstance()
        && method.steps().stream()
            .anyMatch(step -> step.action() == Action.RETURN && step.site().source().inputs() == 0);
  }

  boolean gives(Target target) {
    return candidates(target).stream().anyMatch(this::gives);
  }

  private boolean consumes(WovenMethod method, int input, int depth) {
    int retains = 0;
    int spends = 0;
    int releases = 0;
    boolean keptFirst = false;
    for (Step step : method.steps()) {
      if (step.site().source().isInput(input)) {
        keptFirst |=
            retains == 0
                && step.action() == Action.STORE
                && step.site().target().contract() == Contract.KEEPS;
        retains += step.action() == Action.CALL_RETAIN ? 1 : 0;
        releases += step.action() == Action.CALL_RELEASE && step.site().always() ? 1 : 0;
        spends += spends(step, depth) ? 1 : 0;
      }
    }
    // With retains of its own, it needs the caller's count only if those go to other consumers.
    return retains == 0
        ? spends > 0
        : (releases > 0 && spends - releases >= retains) || (keptFirst && spends > retains);
  }

  private boolean spends(Step step, int depth) {
    Target target = step.site().target();
    return switch (step.action()) {
      case CALL_RELEASE -> true;
      case STORE ->
          target.contract() == Contract.KEEPS
              || (target.contract() != Contract.LENDS && releaseOf(target.field()) != null);
      case PASS, CAPTURE ->
          handsOn(target)
              || target.contract() == Contract.KEEPS
              || (target.contract() == Contract.UNKNOWN && consumes(target, depth + 1));
      default -> false;
    };
  }

  private static boolean handsOn(Target target) {
    return target.contract() == Contract.TAKES || Target.emits(target.name(), target.descriptor());
  }

  private boolean consumes(Target target, int depth) {
    if (depth < MAX_DEPTH) {
      for (WovenMethod method : candidates(target)) {
        if (consumes(method, target.operand(), depth)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The named class's method if that was woven, else a few that may override it. */
  private List<WovenMethod> candidates(Target target) {
    List<WovenMethod> all =
        bySignature.getOrDefault(target.name() + target.descriptor(), List.of());
    String owner = Names.dotted(target.owner());
    for (WovenMethod method : all) {
      if (method.place().className().equals(owner)) {
        return List.of(method);
      }
    }
    return target.name().startsWith("<") || target.name().startsWith("lambda$")
        ? List.of()
        : all.subList(0, Math.min(all.size(), 8));
  }
}
