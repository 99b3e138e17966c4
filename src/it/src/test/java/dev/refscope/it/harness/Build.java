package dev.refscope.it.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the build keeps its sources and products. */
public final class Build {
  private Build() {}

  /** The compiled tests, for a fork whose main class is one of them. */
  public static Path testClasses() {
    try {
      return Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The folder src/it. */
  public static Path module() {
    return testClasses().getParent().getParent();
  }

  public static Path root() {
    return module().getParent().getParent();
  }

  public static Path agentJar() {
    return packaged("agent/target/refscope-agent.jar");
  }

  public static Path apiJar() {
    return packaged("src/api/target/refscope-api.jar");
  }

  public static Path junitJar() {
    return packaged("src/junit/target/refscope-junit.jar");
  }

  /** A new folder under target, which stays for a look after a failure. */
  public static Path scratch(String name) {
    try {
      Path parent = Files.createDirectories(module().resolve("target/scratch"));
      return Files.createTempDirectory(parent, name + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path packaged(String path) {
    Path jar = root().resolve(path);
    if (!Files.exists(jar)) {
      throw new IllegalStateException(jar + " is missing: run `mvn package` first");
    }
    return jar;
  }
}
