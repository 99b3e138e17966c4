package dev.refscope.scan;

import dev.refscope.ledger.FieldPath;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How the scan treats the objects of one class. It holds offsets and names, and no class.
 *
 * @param label what a cycle calls such an object
 */
record Plan(Role role, String label, List<Exit> exits) {

  /** What kind of stop an object is on a path between counted objects. */
  enum Role {
    /** Never looked into: values, classes, loaders, threads, executors and weak references. */
    OPAQUE,
    COUNTED,
    /** A view or message, which stands for the object that it forwards to. */
    FORWARDER,
    ARRAY,
    COLLECTION,
    /** A future, an atomic reference, a collection's node: passed through without a word. */
    TRANSPARENT,
    CALLBACK,
    /** Entered only if its holder closes it. */
    PLAIN
  }

  /** One way out of an object: a field, a captured variable or a profile's path. */
  static final class Exit {
    final String via;
    final String key;
    final long offset;
    final @Nullable FieldPath path;
    final boolean declared;
    private final Supplier<Set<Uses.Use>> analysis;
    private @Nullable Set<Uses.Use> uses;

    Exit(
        String via,
        String key,
        long offset,
        @Nullable FieldPath path,
        boolean declared,
        Supplier<Set<Uses.Use>> analysis) {
      this.via = via;
      this.key = key;
      this.offset = offset;
      this.path = path;
      this.declared = declared;
      this.analysis = analysis;
    }

    /** What the holder's code does with the value. Bytecode is read only when this is asked. */
    Set<Uses.Use> uses() {
      if (uses == null) {
        uses = analysis.get();
      }
      return uses;
    }
  }
}
