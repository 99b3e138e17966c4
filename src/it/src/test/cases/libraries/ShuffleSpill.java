// Sends shuffle blocks to a peer, and spills a block to disk if the peer is too slow.
// libraries: arrow
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: OverRelease or UseAfterRelease
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

public class ShuffleSpill {
  record Block(int partition, ArrowBuf data) implements AutoCloseable {
    @Override
    public void close() {
      data.close();
    }
  }

  static final class Peer {
    final Queue<Block> inFlight = new ConcurrentLinkedQueue<>();

    /** Takes the block, which is closed once the transfer has ended in any way. */
    CompletableFuture<Void> send(Block block) {
      inFlight.add(block);
      return block.partition() == 13
          ? new CompletableFuture<>()
          : CompletableFuture.completedFuture(null);
    }

    void reap() {
      for (Block block; (block = inFlight.poll()) != null; ) {
        try {
          block.close();
        } catch (IllegalStateException e) {
          System.out.println("transfer clean-up: " + e);
        }
      }
    }
  }

  static final class SpillFile {
    long checksum;

    void append(Block block) {
      try (block) {
        checksum += block.data().getLong(0);
      }
    }
  }

  static class Shuffler {
    final Peer peer = new Peer();
    final SpillFile spill = new SpillFile();

    void push(Block block) {
      peer.send(block)
          .orTimeout(10, TimeUnit.MILLISECONDS)
          .exceptionally(failure -> fallBack(block))
          .join();
    }

    Void fallBack(Block block) { // suspect
      spill.append(block);
      return null;
    }
  }

  static final class ShufflerV2 extends Shuffler {
    @Override
    Void fallBack(Block block) {
      block.data().getReferenceManager().retain();
      spill.append(block);
      return null;
    }
  }

  static Block partition(BufferAllocator allocator, int number) {
    ArrowBuf data = allocator.buffer(256);
    data.setLong(0, number);
    return new Block(number, data);
  }

  public static void main(String[] args) throws Exception {
    Shuffler shuffler = Boolean.getBoolean("fixed") ? new ShufflerV2() : new Shuffler();
    try (BufferAllocator allocator = new RootAllocator()) {
      for (int i = 0; i < 24; i++) {
        shuffler.push(partition(allocator, i));
        if (i % 4 == 3) {
          shuffler.peer.reap();
        }
      }
    }
    System.out.println("spill checksum " + shuffler.spill.checksum);
  }
}
