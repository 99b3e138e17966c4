package dev.refscope.scope;

import dev.refscope.ledger.Life;
import dev.refscope.ledger.Lives;
import dev.refscope.ledger.Memory;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Finds lives by following strong references. It calls none of the application's code. */
final class Reach {
  /** How far a search goes. */
  enum Range {
    /** What a fixture keeps. Threads and executors are left out: what they hold is on its way. */
    FIXTURE(30_000, false),
    INSTANCE(300_000, false),
    /** What mocks have recorded. It goes on to the end, to meet every mock. */
    RECORDS(300_000, false),
    HEAP(3_000_000, true);

    private final int objects;
    private final boolean entersThreads;

    Range(int objects, boolean entersThreads) {
      this.objects = objects;
      this.entersThreads = entersThreads;
    }
  }

  /**
   * The end of a search.
   *
   * @param complete whether the lives that it did not find are surely out of reach
   * @param weaklyKeyed the values that it met in maps with weak keys, by the identity of the key
   */
  record Result(Set<Life> found, boolean complete, IdentityHashMap<Object, Object> weaklyKeyed) {}

  private record Layout(List<Long> offsets, List<Field> statics) {}

  private final Frameworks frameworks;
  private final ClassValue<Layout> layouts =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return isOpaque(type)
              ? new Layout(List.of(), List.of())
              : new Layout(offsetsIn(type), staticsOf(type));
        }
      };

  Reach(Frameworks frameworks) {
    this.frameworks = frameworks;
  }

  /**
   * Searches breadth first, until it has every life.
   *
   * @param roots objects, and classes that stand for their static fields
   * @param barriers objects that it does not pass through
   */
  Result search(Collection<?> roots, List<Object> barriers, Set<Life> wanted, Range range) {
    return search(roots, barriers, wanted, range, new IdentityHashMap<>());
  }

  /** The same, where each of these keys leads to its value, as a mock does to its records. */
  Result search(
      Collection<?> roots,
      List<Object> barriers,
      Set<Life> wanted,
      Range range,
      IdentityHashMap<Object, Object> attached) {
    Search search = new Search(wanted, range);
    search.seen.addAll(barriers);
    for (Object root : roots) {
      if (root instanceof Class<?> type) {
        for (Field field : layouts.get(type).statics) {
          search.add(
              Memory.UNSAFE.getReference(
                  Memory.UNSAFE.staticFieldBase(field), Memory.UNSAFE.staticFieldOffset(field)));
        }
      } else {
        search.add(root);
      }
    }
    while (!search.pending.isEmpty()
        && (range == Range.RECORDS || search.found.size() < wanted.size())) {
      Object next = search.pending.remove();
      search.visit(next);
      search.add(attached.isEmpty() ? null : attached.get(next));
    }
    return new Result(search.found, search.complete, search.weaklyKeyed);
  }

  private final class Search {
    final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    final Deque<Object> pending = new ArrayDeque<>();
    final Set<Life> found = new HashSet<>();
    final IdentityHashMap<Object, Object> weaklyKeyed = new IdentityHashMap<>();
    boolean complete = true;

    private final Set<Class<?>> wantedClasses = new HashSet<>();
    private final Set<Life> wanted;
    private final Range range;

    Search(Set<Life> wanted, Range range) {
      this.wanted = wanted;
      this.range = range;
      wanted.forEach(life -> wantedClasses.add(life.shape().get()));
    }

    void add(@Nullable Object object) {
      if (object == null || object instanceof String) {
        return;
      }
      Life life = wantedClasses.contains(object.getClass()) ? Lives.lifeOf(object) : null;
      if (life != null && wanted.contains(life)) {
        found.add(life);
      }
      if (seen.size() >= range.objects) {
        complete = false;
      } else if (seen.add(object)) {
        pending.add(object);
      }
    }

    void visit(Object object) {
      if (object instanceof Object[] array) {
        for (Object element : array) {
          add(element);
        }
      } else if (range.entersThreads || !(object instanceof Thread || object instanceof Executor)) {
        for (long offset : layouts.get(object.getClass()).offsets) {
          Object value = Memory.UNSAFE.getReference(object, offset);
          if (value != null && !isRecordersThreadLocal(object, value)) {
            add(value);
          }
        }
        if (range == Range.RECORDS) {
          noteIfWeaklyKeyed(object);
        }
      }
    }

    private boolean isRecordersThreadLocal(Object holder, Object value) {
      return holder instanceof Reference<?> && frameworks.isRecorder(value.getClass().getName());
    }

    private void noteIfWeaklyKeyed(Object object) {
      if (object.getClass().getName().equals("java.util.concurrent.ConcurrentHashMap$Node")
          && ((Map.Entry<?, ?>) object).getKey() instanceof Reference<?> key) {
        Object referent = key.get();
        if (referent != null) {
          weaklyKeyed.put(referent, ((Map.Entry<?, ?>) object).getValue());
        }
      }
    }
  }

  private boolean isOpaque(Class<?> type) {
    return type == Class.class
        || ClassLoader.class.isAssignableFrom(type)
        || Reach.class.getClassLoader().equals(type.getClassLoader());
  }

  private static List<Long> offsetsIn(Class<?> type) {
    return Memory.fields(type).stream()
        .filter(field -> !field.getType().isPrimitive())
        .filter(field -> field.getDeclaringClass() != Reference.class)
        .map(Memory.UNSAFE::objectFieldOffset)
        .toList();
  }

  private static List<Field> staticsOf(Class<?> type) {
    List<Field> statics = new ArrayList<>();
    try {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
          statics.add(field);
        }
      }
    } catch (LinkageError optionalDependencyMissing) {
      return List.of();
    }
    return statics;
  }
}
