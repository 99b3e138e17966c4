package dev.refscope.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Helps the JDK's attach client into a JVM that has its own /tmp. Unless the JVM has its own
 * process ids too, JDK 17 looks in the wrong /tmp; and it leaves its trigger file in the JVM's
 * directory.
 */
final class PrivateTmp implements AutoCloseable {
  private final List<Path> leftovers = new ArrayList<>();

  void bridge(LinuxProcess process) throws IOException {
    String trigger = ".attach_pid" + process.ownId();
    leftovers.add(process.workingDirectory().resolve(trigger));
    if (process.ownId() != process.pid()) {
      return;
    }
    Path socket = process.socket();
    if (!Files.exists(socket, LinkOption.NOFOLLOW_LINKS)) {
      leftovers.add(Files.createSymbolicLink(socket, process.outside(socket)));
    }
    Path triggerInTmp = process.outside(socket.resolveSibling(trigger));
    if (!Files.exists(triggerInTmp, LinkOption.NOFOLLOW_LINKS)) {
      leftovers.add(Files.createFile(triggerInTmp));
    }
  }

  @Override
  public void close() {
    // On a read-only file system even deleting a missing file fails.
    for (Path path : leftovers) {
      path.toFile().delete();
    }
  }
}
