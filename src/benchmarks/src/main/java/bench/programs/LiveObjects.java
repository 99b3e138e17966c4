package bench.programs;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import jdk.jfr.consumer.RecordingStream;

/**
 * Holds pooled buffers, and tells the runner how much the heap grew.
 *
 * <p>Arguments: how many buffers, and how many of the agent's scans to wait for once it has them.
 */
public final class LiveObjects {
  private static final ByteBufAllocator ALLOCATOR = ByteBufAllocator.DEFAULT;

  private LiveObjects() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    int scans = Integer.parseInt(args[1]);
    ALLOCATOR.directBuffer(Long.BYTES).release();
    Conversation.pause(0);

    // The first wait loads the recorder's classes, which must not count as growth.
    awaitScans(Math.min(scans, 1));
    long before = heapInUse();
    List<ByteBuf> live = new ArrayList<>();
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      live.add(ALLOCATOR.directBuffer(Long.BYTES).writeLong(i));
    }
    awaitScans(scans);
    Conversation.pause(live.size());

    Conversation.pause(heapInUse() - before);
    for (ByteBuf buffer : live) {
      buffer.release();
    }
    Conversation.exit();
  }

  private static void awaitScans(int count) throws InterruptedException {
    if (count == 0) {
      return;
    }
    CountDownLatch scans = new CountDownLatch(count);
    try (RecordingStream events = new RecordingStream()) {
      events.onEvent("refscope.Statistics", scan -> scans.countDown());
      events.startAsync();
      if (!scans.await(2, TimeUnit.MINUTES)) {
        throw new IllegalStateException("The agent did not finish " + count + " scans");
      }
    }
  }

  private static long heapInUse() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
