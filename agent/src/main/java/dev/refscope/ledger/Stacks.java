package dev.refscope.ledger;

import dev.refscope.site.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Takes the rare full stacks, as text that keeps no class alive. */
final class Stacks {
  private static final int MAX_FRAMES = 32;
  private static final int MAX_SHARED = 50_000;
  private static final Map<StackTraceElement, Place> SHARED = new ConcurrentHashMap<>();

  private Stacks() {}

  /** The current stack without the agent's own frames, innermost first. */
  static List<Place> current() {
    List<Place> stack = new ArrayList<>();
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String type = frame.getClassName();
      if (stack.size() < MAX_FRAMES
          && !type.startsWith("dev.refscope.ledger.")
          && !type.startsWith("java.lang.Refscope")) {
        stack.add(place(frame));
      }
    }
    return List.copyOf(stack);
  }

  private static Place place(StackTraceElement frame) {
    Place place = SHARED.get(frame);
    if (place == null) {
      place =
          new Place(
              frame.getClassName(),
              frame.getMethodName(),
              Objects.toString(frame.getFileName(), ""),
              frame.getLineNumber());
      if (SHARED.size() < MAX_SHARED) {
        SHARED.put(frame, place);
      }
    }
    return place;
  }
}
