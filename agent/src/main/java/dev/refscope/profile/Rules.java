package dev.refscope.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** The rules that apply to one type: its own first, then those of its supertypes. */
public record Rules(List<Rule> all) {
  public static final Rules NONE = new Rules(List.of());

  private static final Map<String, Directive> USUAL_NAMES =
      Map.ofEntries(
          Map.entry("retain", Directive.RETAIN),
          Map.entry("tryRetain", Directive.RETAIN),
          Map.entry("incRef", Directive.RETAIN),
          Map.entry("tryIncRef", Directive.RETAIN),
          Map.entry("incStrong", Directive.RETAIN),
          Map.entry("release", Directive.RELEASE),
          Map.entry("decRef", Directive.RELEASE),
          Map.entry("decStrong", Directive.RELEASE),
          Map.entry("incWeak", Directive.RETAIN_WEAK),
          Map.entry("decWeak", Directive.RELEASE_WEAK));

  /** The directives that name counting methods. */
  public static final List<Directive> COUNTING =
      List.of(Directive.RETAIN, Directive.RELEASE, Directive.RETAIN_WEAK, Directive.RELEASE_WEAK);

  /** What a method of this name usually does to a count, or null. */
  public static @Nullable Directive usualMeaning(String method) {
    return USUAL_NAMES.get(method);
  }

  /** Whether a constant pool, read as Latin-1 text, has the usual name of a release. */
  public static boolean isReleaseMentionedIn(String constantPool) {
    return constantPool.contains("\7release")
        || constantPool.contains("\6decRef")
        || constantPool.contains("\11decStrong");
  }

  /**
   * Whether a constant pool, read as Latin-1 text, may name a method that does something to a
   * count.
   */
  public boolean hasMethodIn(String constantPool) {
    for (Directive directive :
        List.of(
            Directive.RETAIN,
            Directive.RELEASE,
            Directive.TAKES,
            Directive.LENDS,
            Directive.POOL_PUSH)) {
      for (List<String> line : lines(directive)) {
        for (String word : line) {
          if (!Character.isJavaIdentifierPart(word.charAt(word.length() - 1))
              || word.indexOf('/') >= 0
              || constantPool.contains(word)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  public boolean isCounted() {
    for (Rule rule : all) {
      if (rule.isCounted()) {
        return true;
      }
    }
    return false;
  }

  /** Whether a value of this type may have a count, or forward to one. */
  public boolean carriesCount() {
    return isCounted() || has(Directive.CARRIER) || has(Directive.FORWARDS);
  }

  /** Whether an {@code unfit} line says that this class is of a version that is not described. */
  public boolean isUnfit(ClassNode type) {
    for (List<String> fields : lines(Directive.UNFIT)) {
      boolean telling = fields.isEmpty();
      for (FieldNode field : type.fields) {
        telling |= fields.contains(field.name);
      }
      if (telling) {
        return true;
      }
    }
    return false;
  }

  public boolean has(Directive directive) {
    return nearest(directive) != null;
  }

  /** The most specific rule that has any of these directives. */
  public @Nullable Rule nearest(Directive... directives) {
    for (Rule rule : all) {
      for (Directive directive : directives) {
        if (rule.has(directive)) {
          return rule;
        }
      }
    }
    return null;
  }

  /** The words of the most specific rule that has the directive. */
  public List<String> words(Directive directive) {
    Rule rule = nearest(directive);
    return rule == null ? List.of() : rule.words(directive);
  }

  /** Where the most specific line with the directive stands, or null if not in a profile. */
  public @Nullable Origin origin(Directive directive) {
    Rule rule = nearest(directive);
    return rule == null ? null : rule.origin(directive);
  }

  /** The lines of every rule. */
  public List<List<String>> lines(Directive directive) {
    List<List<String>> lines = new ArrayList<>();
    for (Rule rule : all) {
      lines.addAll(rule.lines(directive));
    }
    return lines;
  }

  public boolean lists(Directive directive, String method, String descriptor) {
    for (Rule rule : all) {
      if (rule.lists(directive, method, descriptor)) {
        return true;
      }
    }
    return false;
  }

  /** What a method does to the count. Usual names count only where no rule names others. */
  public @Nullable Directive counting(String method, String descriptor) {
    for (Directive directive : COUNTING) {
      if (lists(directive, method, descriptor)) {
        return directive;
      }
    }
    Directive usual = usualMeaning(method);
    return usual != null && isCounted() && !has(usual) ? usual : null;
  }
}
