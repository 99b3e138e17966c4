package dev.refscope.report;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** A draft beside a file, which replaces the file only once it is complete. */
public final class WholeFile implements AutoCloseable {
  private final Path target;
  private final Path draft;

  /** Creates the empty draft, which shows that the file can be written. */
  public WholeFile(Path file) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      throw new FileSystemException(file.toString(), null, "not a regular file");
    }
    if (exists && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    target = exists ? file.toRealPath() : file.toAbsolutePath();
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    draft = Files.createFile(target.resolveSibling(".refscope-" + unique + ".tmp"));
  }

  public Path draft() {
    return draft;
  }

  public void commit() throws IOException {
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(draft);
  }

  /** One line that names the file and the cause. */
  public static String cannotWrite(Path file, IOException e) {
    return "cannot write " + file + ": " + cause(e);
  }

  private static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "its folder does not exist";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return String.valueOf(e instanceof FileSystemException f ? f.getReason() : e.getMessage());
  }
}
