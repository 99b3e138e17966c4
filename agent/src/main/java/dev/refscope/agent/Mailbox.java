package dev.refscope.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/**
 * One file that carries a message between the command line and the agent. It appears whole, and
 * only its owner can read it. A message is a list of texts, so that an attach loads no JSON
 * library.
 */
public record Mailbox(Path file) {
  private static final String BETWEEN = "\0";

  public static Mailbox request(Path folder) {
    return new Mailbox(folder.resolve("request"));
  }

  public static Mailbox reply(Path folder) {
    return new Mailbox(folder.resolve("reply"));
  }

  /** What a watch is sent after each scan. */
  public static Mailbox update(Path folder) {
    return new Mailbox(folder.resolve("update"));
  }

  /** What a watch is sent when the agent ends. */
  public static Mailbox last(Path folder) {
    return new Mailbox(folder.resolve("last"));
  }

  public boolean isFull() {
    return Files.exists(file);
  }

  public void put(List<String> message) throws IOException {
    Set<StandardOpenOption> create =
        Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try (SeekableByteChannel out =
        Files.newByteChannel(draft(), create, permissions(file, "rw-------"))) {
      for (ByteBuffer bytes = UTF_8.encode(String.join(BETWEEN, message)); bytes.hasRemaining(); ) {
        out.write(bytes);
      }
    }
    Files.move(draft(), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Reads the message and removes it. */
  public List<String> take() throws IOException {
    String text;
    try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
      text = new String(in.readAllBytes(), UTF_8);
    }
    Files.delete(file);
    return List.of(text.split(BETWEEN, -1));
  }

  public void clear() throws IOException {
    Files.deleteIfExists(draft());
    Files.deleteIfExists(file);
  }

  private Path draft() {
    return file.resolveSibling(file.getFileName() + ".tmp");
  }

  /** What gives a new file these permissions, where its file system has them. */
  public static FileAttribute<?>[] permissions(Path file, String posix) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))
        }
        : new FileAttribute<?>[0];
  }
}
