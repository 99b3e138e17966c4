package workload;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fills the small disk that a folder is on, then leaks and works on through many scans. */
public final class FullDisk {
  private static final int MOST_BLOCKS = 4096;

  public static void main(String[] args) throws InterruptedException {
    try (OutputStream filler = Files.newOutputStream(Path.of(args[0], "filler"))) {
      for (int i = 0; i < MOST_BLOCKS; i++) {
        filler.write(new byte[4096]);
      }
    } catch (IOException full) {
      System.out.println("the disk is full");
    }
    for (int i = 0; i < 10; i++) {
      new OneLeak().run();
      System.gc();
      Thread.sleep(150);
    }
    System.out.println("finished");
  }
}
