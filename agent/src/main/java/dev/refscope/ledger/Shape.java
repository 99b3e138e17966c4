package dev.refscope.ledger;

import dev.refscope.profile.Directive;
import dev.refscope.profile.Rules;
import dev.refscope.site.Place;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows about one loaded class, which it holds weakly. The fields are plain for the
 * hooks' sake, and are set once, before the shape is shared.
 */
public final class Shape extends WeakReference<Class<?>> {
  /** The {@link #layout} of a class whose objects neither have a count nor forward to one. */
  static final long IGNORED = 0;

  /** The {@link #layout} of a counting class that was loaded before the agent. */
  static final long NO_FIELDS = -1;

  /** The {@link #layout} of a class whose objects forward to others. */
  static final long FORWARDS = -2;

  private static final FieldPath[] NO_PATHS = {};

  /** Where the injected fields are; else one of the three above. */
  long layout = IGNORED;

  int counter;

  /** The class that keeps the count. */
  WeakReference<Class<?>> root = this;

  /** The count as {@link FieldPath#packed}, if it is a plain one; else 0. */
  long plainCount;

  FieldPath[] forwards = NO_PATHS;
  FieldPath[] bytes = NO_PATHS;
  @Nullable FieldPath count;
  @Nullable FieldPath weakCount;
  @Nullable FieldPath handleTarget;
  boolean doubled;
  boolean recycled;
  boolean announcesDeath;
  boolean reusable;

  /** Whether it can be a leak at all. Nothing else is pinned. */
  boolean reported;

  /** Whether pinning it keeps memory of a known size from the collector. */
  boolean weighed;

  /** Whether an object of it may have its cell in a {@link Nursery}. Set at the first birth. */
  boolean nursed;

  /** Its fields that hold objects. Set when {@link Contents} first looks into one. */
  volatile FieldPath @Nullable [] references;

  /** Set if only an object can show whether a count's path leads to a number. */
  @Nullable CountCheck check;

  List<Condition> exemptions = List.of();
  List<Condition> containers = List.of();
  final String unshadedName;

  private final String className;
  private final Rules rules;
  private final Map<String, Optional<FieldPath>> paths = new ConcurrentHashMap<>(0);
  private final Map<String, Optional<FieldPath>> numberPaths = new ConcurrentHashMap<>(0);

  Shape(Class<?> type, Rules rules, String unshadedName) {
    super(type);
    this.className = type.getName();
    this.rules = rules;
    this.unshadedName = unshadedName;
  }

  public String className() {
    return className;
  }

  public Rules rules() {
    return rules;
  }

  /** One name for the classes that a bug hits alike, such as every kind of buffer. */
  public String family() {
    return rules.has(Directive.NAME)
        ? rules.words(Directive.NAME).get(0)
        : Place.withoutNumbers(className);
  }

  public boolean isCounted() {
    return count != null;
  }

  /** Whether this object's count can be read. One that cannot is left alone. */
  boolean hasCount(Object object) {
    return count != null && (check == null || check.isReadable(object));
  }

  public boolean isReported() {
    return reported;
  }

  /** Whether each object stands for one count on another, as a smart pointer does. */
  public boolean isHandle() {
    return handleTarget != null;
  }

  /** The strong count; zero or less if nobody owns the object. */
  public long count(Object object) {
    long raw = count == null ? 0 : count.number(object);
    return !doubled ? raw : (raw & 1) == 0 ? raw >>> 1 : 0;
  }

  long weakCount(Object object) {
    return weakCount == null ? 0 : weakCount.number(object);
  }

  /** Whether anyone holds a count of either kind. */
  public boolean isOwned(Object object) {
    return count(object) > 0 || weakCount(object) > 0;
  }

  long bytes(Object object) {
    long total = 0;
    for (FieldPath path : bytes) {
      total += path.number(object);
    }
    return total;
  }

  @Nullable FieldPath path(Class<?> type, String name) {
    Optional<FieldPath> path = paths.get(name);
    if (path == null) {
      path = Optional.ofNullable(FieldPath.first(type, List.of(name)));
      paths.put(name, path);
    }
    return path.orElse(null);
  }

  @Nullable FieldPath numberPath(Class<?> type, String name) {
    Optional<FieldPath> path = numberPaths.get(name);
    if (path == null) {
      path = Optional.ofNullable(FieldPath.firstNumber(type, List.of(name)));
      numberPaths.put(name, path);
    }
    return path.orElse(null);
  }
}
