package dev.refscope.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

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

  /** A watch that has not taken its last update, because it was killed, gets no other. */
  synchronized void send(Reply reply) {
    folders.removeIf(folder -> !deliver(reply, folder));
  }

  private static boolean deliver(Reply reply, Path folder) {
    Mailbox mailbox =
        reply.phase() == Reply.Phase.ENDED ? Mailbox.last(folder) : Mailbox.update(folder);
    try {
      if (!mailbox.isFull()) {
        mailbox.put(reply.write());
      }
      return true;
    } catch (IOException gone) {
      return false;
    }
  }
}
