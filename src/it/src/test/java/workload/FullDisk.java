package workload;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.FlightRecorder;

/**
 * Fills the small disk that a folder is on at once, and keeps it full while it leaks and works on
 * through many scans.
 */
public final class FullDisk {
  private static final int MOST_BLOCKS = 8192;

  public static void main(String[] args) throws InterruptedException, IOException {
    try (OutputStream filler = Files.newOutputStream(Path.of(args[0], "filler"))) {
      System.out.println(fill(filler) ? "the disk is full" : "the disk is too large");
      for (int i = 0; i < 10; i++) {
        new OneLeak().run();
        System.gc();
        for (int millis = 0; millis < 150 && fill(filler); millis++) {
          Thread.sleep(1);
        }
      }
    }
    // The JVM's recorder aborts the JVM if one of its own writes happens to meet the full disk.
    System.out.println(
        FlightRecorder.isInitialized() ? "survived the recorder by luck" : "finished");
  }

  private static boolean fill(OutputStream filler) {
    try {
      for (int i = 0; i < MOST_BLOCKS; i++) {
        filler.write(new byte[4096]);
      }
      return false;
    } catch (IOException full) {
      return true;
    }
  }
}
