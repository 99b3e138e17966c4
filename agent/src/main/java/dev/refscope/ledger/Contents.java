package dev.refscope.ledger;

import dev.refscope.code.Names;
import dev.refscope.profile.Catalog;
import dev.refscope.profile.HolderTypes;
import dev.refscope.site.Action;
import dev.refscope.site.Step;
import dev.refscope.site.Steps;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;

/** Takes a step with the counted objects inside a collection, or inside a holder. */
final class Contents {
  private static final int MAX_ELEMENTS = 256;

  /** The collections whose iteration runs no application code and takes no lock for long. */
  private static final Set<Class<?>> PLAIN_COLLECTIONS =
      Set.of(
          ArrayList.class,
          new ArrayList<>().subList(0, 0).getClass(),
          ArrayDeque.class,
          LinkedList.class,
          HashSet.class,
          LinkedHashSet.class,
          PriorityQueue.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class,
          IdentityHashMap.class,
          ConcurrentHashMap.class,
          ConcurrentLinkedQueue.class,
          ConcurrentLinkedDeque.class,
          CopyOnWriteArrayList.class,
          LinkedBlockingQueue.class,
          ArrayBlockingQueue.class);

  private Contents() {}

  /**
   * A step with each element of a collection or array, a map entry's value, or any other value. A
   * step that lets holders go is taken with what those have in their fields and callbacks.
   */
  static void stepElements(Object collection, int step) {
    Step known = Steps.find(step);
    visit(collection, step, known != null && known.action() == Action.LET_GO);
  }

  private static void visit(Object collection, int step, boolean inside) {
    if (collection instanceof Map.Entry<?, ?> entry
        && Names.isJdk(Names.of(entry.getClass()))
        && entry.getValue() != null) {
      take(entry.getValue(), step, inside);
    }
    take(collection, step, inside);
    Iterable<?> elements =
        collection instanceof Object[] array
            ? Arrays.asList(array)
            : !PLAIN_COLLECTIONS.contains(collection.getClass())
                ? List.of()
                : collection instanceof Map<?, ?> map ? map.values() : (Collection<?>) collection;
    int left = MAX_ELEMENTS;
    try {
      for (Iterator<?> each = elements.iterator(); each.hasNext() && left-- > 0; ) {
        Object element = each.next();
        if (element != null) {
          take(element, step, inside);
        }
      }
    } catch (ConcurrentModificationException | NoSuchElementException changedMeanwhile) {
      // The method may take its lock only after this hook. The step is a hint, and is left out.
    }
  }

  private static void take(Object value, int step, boolean inside) {
    if (!inside) {
      Ledger.step(value, step);
      return;
    }
    for (FieldPath field : fieldsOf(value.getClass())) {
      Object held = field.object(value);
      if (held != null && value.getClass().isHidden()) {
        Ledger.step(held, step);
      } else if (held != null) {
        visit(held, step, held.getClass().isHidden());
      }
    }
  }

  /** Of a lambda, all that it has captured. */
  private static FieldPath[] fieldsOf(Class<?> type) {
    Shape shape = Shapes.of(type);
    FieldPath[] known = shape.references;
    if (known == null) {
      List<String> names = new ArrayList<>();
      if (type.isHidden()) {
        for (Field field : Memory.fields(type)) {
          names.add(field.getName());
        }
      } else if (!type.isArray()) {
        Catalog catalog = Wiring.get().catalogs().of(type.getClassLoader());
        names = new HolderTypes(catalog).contents(Names.of(type));
      }
      List<FieldPath> paths = new ArrayList<>();
      for (String name : names) {
        FieldPath path = FieldPath.first(type, List.of(name));
        if (path != null && path.isReference()) {
          paths.add(path);
        }
      }
      known = paths.toArray(new FieldPath[0]);
      shape.references = known;
    }
    return known;
  }
}
