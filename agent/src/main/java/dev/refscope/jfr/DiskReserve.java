package dev.refscope.jfr;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/**
 * The recorder ends the JVM if it cannot write to its temporary folder. So the agent's recording
 * stops when space there runs low, and this holds back the room that stopping takes.
 */
final class DiskReserve {
  private static final int HELD_BYTES = 1 << 20;
  private static final long LOW_BYTES = 8 << 20;

  private final Path folder =
      Path.of(System.getProperty("jdk.jfr.repository", System.getProperty("java.io.tmpdir")));
  private final OutputStream held;

  DiskReserve() throws IOException {
    if (isLow()) {
      throw new IOException(shortage());
    }
    Random random = new Random();
    Path file = folder.resolve("refscope-" + Long.toHexString(random.nextLong()));
    held =
        Files.newOutputStream(
            file, StandardOpenOption.CREATE_NEW, StandardOpenOption.DELETE_ON_CLOSE);
    // Zeros would take no room on a file system that compresses.
    byte[] bytes = new byte[HELD_BYTES];
    random.nextBytes(bytes);
    held.write(bytes);
  }

  boolean isLow() {
    return folder.toFile().getUsableSpace() < LOW_BYTES;
  }

  String shortage() {
    return "the recorder's temporary folder " + folder + " has less than 8 MiB free";
  }

  void release() {
    try {
      held.close();
    } catch (IOException expected) {
      // The room is given back all the same.
    }
  }
}
