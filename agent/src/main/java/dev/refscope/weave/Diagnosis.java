package dev.refscope.weave;

import dev.refscope.code.Names;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.Directive;
import dev.refscope.profile.Origin;
import dev.refscope.profile.Rule;
import dev.refscope.profile.Rules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds what keeps a counted class from being tracked. */
final class Diagnosis {
  private final ClassNode type;
  private final List<ClassNode> lineage;
  private final Rules rules;
  private final Catalog catalog;
  private final CountWrites writes;

  Diagnosis(List<ClassNode> lineage, Rules rules, Catalog catalog, CountWrites writes) {
    this.type = lineage.get(0);
    this.lineage = lineage;
    this.rules = rules;
    this.catalog = catalog;
    this.writes = writes;
  }

  /** Takes whether a class of the lineage declares the field with the count. */
  @Nullable Problem problem(boolean hasRoot, List<String> countPaths) {
    if (writes.methods(Directive.RELEASE).isEmpty()) {
      return withoutRelease();
    } else if (!hasRoot && rules.has(Directive.COUNT)) {
      return lacks("field", Directive.COUNT);
    } else if (!hasRoot) {
      return advise(
          "its retain and release change no numeric or atomic field of its own",
          "mark the count @Count",
          "name the count with 'count FIELD'");
    } else if (!rules.has(Directive.COUNT) && countPaths.size() > 1) {
      return advise(
          "its count could be " + String.join(" or ", countPaths),
          "mark the right field @Count",
          "name the right one with 'count FIELD'");
    }
    if (isSwapped(countPaths)) {
      return new Problem(
          "its release raises the count, and its retain lowers it",
          rules.origin(Directive.RELEASE));
    }
    for (Directive needed : List.of(Directive.DEATH, Directive.REUSE)) {
      if (rules.has(Directive.DEATH) && rules.has(needed) && !declares(needed)) {
        return lacks("method", needed);
      }
    }
    return null;
  }

  private boolean isSwapped(List<String> countPaths) {
    Origin origin = rules.origin(Directive.RELEASE);
    for (String path : origin == null || origin.builtIn() ? List.<String>of() : countPaths) {
      String field = path.substring(path.lastIndexOf('.') + 1);
      if (Direction.of(writes.methods(Directive.RELEASE), field) == Direction.UP
          && Direction.of(writes.methods(Directive.RETAIN), field) == Direction.DOWN) {
        return true;
      }
    }
    return false;
  }

  private Problem withoutRelease() {
    Origin origin = rules.origin(Directive.RELEASE);
    for (MethodNode method : writes.methods(Directive.RETAIN)) {
      if (rules.lists(Directive.RELEASE, method.name, method.desc)) {
        return new Problem(method.name + " is named as both retain and release", origin);
      }
    }
    for (MethodNode method : type.methods) {
      if (rules.counting(method.name, method.desc) == Directive.RELEASE) {
        return new Problem("its " + method.name + " is abstract, native or static", origin);
      }
    }
    String giver = interfaceWithRelease();
    if (giver != null) {
      // Such methods are shared with views of the object, whose releases would go unseen.
      return new Problem(
          "its release is a default method of "
              + Names.dotted(giver)
              + ", and only a class's own counting methods can be followed",
          origin);
    }
    return rules.has(Directive.RELEASE)
        ? lacks("method", Directive.RELEASE)
        : advise(
            "it has no release method",
            "name one release, decRef or decStrong, or mark it @Release",
            "name one with 'release METHOD'");
  }

  private @Nullable String interfaceWithRelease() {
    List<ClassNode> types = new ArrayList<>(lineage);
    Set<String> met = new HashSet<>();
    for (int next = 0; next < types.size(); next++) {
      for (String name : types.get(next).interfaces) {
        ClassNode found = met.add(name) && !Names.isJdk(name) ? catalog.files().code(name) : null;
        if (found != null) {
          if (!new CountWrites(List.of(found), rules).methods(Directive.RELEASE).isEmpty()) {
            return name;
          }
          types.add(found);
        }
      }
    }
    return null;
  }

  private Problem lacks(String member, Directive directive) {
    List<String> names = new ArrayList<>();
    for (String word : rules.words(directive)) {
      // An annotated method is listed with its descriptor.
      names.add(word.indexOf('(') < 0 ? word : word.substring(0, word.indexOf('(')));
    }
    return new Problem(
        "it has no " + member + " " + String.join(" or ", names), rules.origin(directive));
  }

  /** Advises in the terms in which the class was declared counted. */
  private Problem advise(String reason, String byAnnotation, String byProfile) {
    for (Rule rule : rules.all()) {
      if (rule.isAnnotated()) {
        break;
      } else if (rule.isCounted()) {
        String where = rule.origin() == null ? " in a profile" : "";
        return new Problem(reason + "; " + byProfile + where, rule.origin());
      }
    }
    return new Problem(reason + "; " + byAnnotation, null);
  }

  private boolean declares(Directive directive) {
    for (MethodNode method : type.methods) {
      if (rules.lists(directive, method.name, method.desc)) {
        return true;
      }
    }
    return false;
  }
}
