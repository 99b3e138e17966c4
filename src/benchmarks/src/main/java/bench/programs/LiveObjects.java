package bench.programs;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Holds a given number of pooled buffers, and tells the runner how much heap is in use. */
public final class LiveObjects {
  private LiveObjects() {}

  public static void main(String[] args) throws IOException {
    ByteBufAllocator allocator = ByteBufAllocator.DEFAULT;
    allocator.directBuffer(Long.BYTES).release();
    Conversation.pause(0);

    List<ByteBuf> live = new ArrayList<>();
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      live.add(allocator.directBuffer(Long.BYTES).writeLong(i));
    }
    Conversation.pause(live.size());

    System.gc();
    Conversation.pause(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    for (ByteBuf buffer : live) {
      buffer.release();
    }
    Conversation.exit();
  }
}
