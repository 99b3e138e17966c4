package dev.refscope.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The folders of the {@code watch} commands that follow this agent. */
final class Watches {
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();

  void add(Path folder) {
    folders.add(folder);
  }

  synchronized void remove(Path folder) {
    folders.remove(folder);
  }

  boolean isEmpty() {
    return folders.isEmpty();
  }

  /** A watch that has not taken its last update, because it was killed, costs nothing more. */
  synchronized void send(Supplier<Reply> source, boolean last) {
    folders.removeIf(
        folder -> !deliver(last ? Mailbox.last(folder) : Mailbox.update(folder), source));
  }

  private static boolean deliver(Mailbox mailbox, Supplier<Reply> source) {
    try {
      if (!mailbox.isFull()) {
        mailbox.put(source.get().write());
      }
      return true;
    } catch (IOException gone) {
      return false;
    }
  }
}
