package dev.refscope.ledger;

import dev.refscope.profile.Directive;
import dev.refscope.profile.Origin;
import dev.refscope.profile.Rules;
import dev.refscope.site.Notices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Checks that a class's counts can be read, and says so once if they cannot. */
final class CountCheck {
  private final String rootName;
  private final Rules rules;
  private final Notices notices;
  private final List<OpenPath> open = new ArrayList<>();
  private boolean failed;

  CountCheck(Class<?> root, Rules rules, Notices notices) {
    this.rootName = root.getName();
    this.rules = rules;
    this.notices = notices;
  }

  /** The way to a count of either kind, or null. */
  @Nullable FieldPath find(Directive kind, Class<?> type, List<String> paths) {
    FieldPath path = CountPaths.first(type, paths);
    if (path != null && path.isOpen()) {
      open.add(new OpenPath(kind, path));
    } else if (path == null && !paths.isEmpty()) {
      // A weak count that is missing altogether may be meant for a subclass.
      for (String text : paths) {
        if (kind == Directive.COUNT || Memory.field(type, text.split("[.\\[]", -1)[0]) != null) {
          failed = true;
          complain(kind, String.valueOf(CountPaths.fault(type, text)));
          break;
        }
      }
    }
    return path;
  }

  boolean hasFailed() {
    return failed;
  }

  /** Whether a path ends in a field that only a subclass of the declared type can have. */
  boolean needsObjects() {
    return !open.isEmpty();
  }

  boolean isReadable(Object object) {
    for (int i = 0; i < open.size(); i++) {
      if (!open.get(i).isReadable(object)) {
        return false;
      }
    }
    return true;
  }

  private void complain(Directive kind, String fault) {
    Origin origin = rules.origin(kind);
    String start = "cannot track " + rootName;
    notices.say(start, start + ": " + (origin == null ? fault : origin.complaint(fault)));
  }

  private final class OpenPath {
    private final Directive kind;
    private final FieldPath path;

    /** By the holder's class: the hooks ask for every object, and reflection is slow. */
    private final Map<Shape, Boolean> verdicts = new ConcurrentHashMap<>();

    OpenPath(Directive kind, FieldPath path) {
      this.kind = kind;
      this.path = path;
    }

    boolean isReadable(Object object) {
      Object holder = path.lastHolder(object);
      if (holder == null) {
        return false;
      }
      Shape shape = Shapes.of(holder.getClass());
      Boolean readable = verdicts.get(shape);
      if (readable == null) {
        String fault = CountPaths.fault(holder.getClass(), path.rest());
        if (fault != null) {
          complain(kind, fault);
        } else if (kind == Directive.COUNT) {
          notices.say("tracking " + rootName);
        }
        readable = fault == null;
        verdicts.put(shape, readable);
      }
      return readable;
    }
  }
}
