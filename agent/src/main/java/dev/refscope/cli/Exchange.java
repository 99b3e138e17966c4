package dev.refscope.cli;

import dev.refscope.agent.Mailbox;
import dev.refscope.agent.Reply;
import dev.refscope.agent.Request;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One request to a JVM and its replies, through a folder that only the JVM's user can enter. The
 * attach mechanism carries nothing but the folder's name.
 */
final class Exchange implements AutoCloseable {
  private static final String JAR_COPY = "agent.jar";

  private final Target target;

  /** The folder as this process sees it. */
  private final Path folder;

  /** The folder as the JVM sees it. */
  private final Path inside;

  Exchange(Target target) throws IOException {
    this.target = target;
    Path temporary = target.temporaryFolder();
    // Making a folder fails if its name is taken, so the name needs no slow, secure generator.
    String name = "refscope-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    folder = target.outside(temporary).resolve(name);
    Files.createDirectory(folder, Mailbox.permissions(folder, "rwx------"));
    inside = temporary.resolve(name);
  }

  private static Path ownJar() {
    return Path.of(URI.create(Main.class.getProtectionDomain().getCodeSource().getLocation() + ""));
  }

  Path inside() {
    return inside;
  }

  Reply send(Request request) throws IOException {
    Mailbox.request(folder).put(request.write());
    Path jar = offerJar();
    // The folder comes last: from then on, its new owner could swap what is in it.
    for (Path path : List.of(folder.resolve(JAR_COPY), Mailbox.request(folder).file(), folder)) {
      if (target.isAnotherUsers() && Files.exists(path)) {
        Files.setAttribute(path, "unix:uid", target.user(), LinkOption.NOFOLLOW_LINKS);
      }
    }
    target.load(jar, "@" + jar + "\n" + inside);
    if (!Mailbox.reply(folder).isFull()) {
      throw target.failure("the agent did not reply; see that JVM's stderr");
    }
    return Reply.read(Mailbox.reply(folder).take());
  }

  /** The next reply to a watch, if one has come. */
  Optional<Reply> poll() throws IOException {
    for (Mailbox mailbox : List.of(Mailbox.last(folder), Mailbox.update(folder))) {
      if (mailbox.isFull()) {
        return Optional.of(Reply.read(mailbox.take()));
      }
    }
    return Optional.empty();
  }

  /** The JVM ends a jar's path at the first equals sign, and limits and recodes its bytes. */
  private Path offerJar() throws IOException {
    Path jar = ownJar();
    boolean plainPath = jar.toString().matches("[ -<>-~]{1,400}");
    if (plainPath && target.sees(jar) && !target.isAnotherUsers()) {
      return jar;
    }
    Files.copy(jar, folder.resolve(JAR_COPY));
    return inside.resolve(JAR_COPY);
  }

  /** Deletes by name and never by listing, since another user may own the folder by now. */
  @Override
  public void close() {
    try {
      Mailbox.request(folder).clear();
      Mailbox.reply(folder).clear();
      Mailbox.update(folder).clear();
      Mailbox.last(folder).clear();
      Files.deleteIfExists(folder.resolve(JAR_COPY));
      Files.deleteIfExists(folder);
    } catch (IOException e) {
      Terminal.progress("could not remove " + folder + ": " + e);
    }
  }
}
