package dev.refscope.jfr;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Checks that a file is a sequence of finished chunks. The JDK's parser takes an unfinished one for
 * a recording that is still being written, and waits for it without end.
 */
final class Chunks {
  static final int MAGIC = 0x464c5200;
  static final int HEADER_BYTES = 68;
  private static final int SIZE_AT = 8;
  private static final int METADATA_AT = 24;
  private static final int STATE_AT = 64;

  private Chunks() {}

  /** Throws with a message for the user, which reads on from the file's name. */
  static void requireComplete(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(Files.exists(file) ? "is not a regular file" : "does not exist");
    }
    if (!Files.isReadable(file)) {
      throw new IOException("cannot be read: permission denied");
    }
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      if (in.length() == 0) {
        throw new IOException("is empty; was its JVM killed, or is it still recording?");
      }
      for (long start = 0; start < in.length(); ) {
        start += size(in, start);
      }
    }
  }

  private static long size(RandomAccessFile in, long start) throws IOException {
    long left = in.length() - start;
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
    in.seek(start);
    in.readFully(header.array(), 0, (int) Math.min(HEADER_BYTES, left));
    if (start == 0 && header.getInt(0) != MAGIC) {
      throw new IOException("is not a flight recording");
    }
    long size = header.getLong(SIZE_AT);
    if (header.getInt(0) != MAGIC
        || size < HEADER_BYTES
        || size > left
        || header.getLong(METADATA_AT) == 0
        || header.get(STATE_AT) != 0) {
      throw new IOException("is cut off: the part from byte " + start + " on is incomplete");
    }
    return size;
  }
}
