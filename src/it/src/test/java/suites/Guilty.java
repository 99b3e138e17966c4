package suites;

import static org.junit.jupiter.api.Assertions.fail;

import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;
import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import workload.Page;

/** Every test here has a bug. */
@LeakCheck
class Guilty {
  private final List<Page> pages = new ArrayList<>();
  private ByteBuf field;
  private EmbeddedChannel channel;

  static final class Node extends RefObject {
    Node next;

    @Override
    protected void dealloc() {
      if (next != null) {
        next.release();
      }
    }
  }

  @AfterEach
  void tidy() {
    Shared.serve();
  }

  @Test
  void leaks() {
    new Page(8).size(); // suspect
  }

  @Test
  void leaksABuffer() {
    ByteBuf buffer = ByteBufAllocator.DEFAULT.directBuffer(16);
    buffer.retain(); // suspect
    buffer.release();
  }

  @Test
  void leaksACycle() {
    Node node = new Node();
    node.next = (Node) node.retain(); // suspect
    node.release();
  }

  @Test
  void swallowsAnOverRelease() {
    ByteBuf buffer = Shared.buffer();
    buffer.release();
    ReferenceCountUtil.safeRelease(buffer); // suspect
  }

  @Test
  void autoreleasesWithoutAPool() {
    Node node = new Node();
    try {
      node.autorelease(); // suspect
    } catch (IllegalStateException swallowed) {
      node.release();
    }
  }

  @Test
  void endsAThreadWithAPoolOpen() throws InterruptedException {
    Thread thread =
        new Thread(
            () -> {
              AutoreleasePool.push(); // suspect
            });
    thread.start();
    thread.join();
  }

  @Test
  void leaksOnTheSharedLoop() throws InterruptedException {
    Shared.LOOP.submit(Shared::serveAndLeak).sync();
  }

  @Test
  void leaksOnTheSharedLoopAfterItsEnd() {
    Page page = new Page(8);
    Shared.LOOP.schedule(() -> page.size(), 100, TimeUnit.MILLISECONDS); // suspect
  }

  @Test
  void leaksUnderATimeout() {
    Assertions.assertTimeoutPreemptively(Duration.ofMinutes(1), Shared::serveAndLeak);
  }

  @Test
  void leavesAField() {
    field = ByteBufAllocator.DEFAULT.directBuffer(16); // suspect
  }

  @Test
  void leavesAList() {
    pages.add(new Page(8)); // suspect
  }

  @Test
  void leavesAChannelUnread() {
    channel = new EmbeddedChannel();
    channel.writeOutbound(ByteBufAllocator.DEFAULT.directBuffer(16)); // suspect
  }

  @Test
  void failsAndLeaks() {
    new Page(8).size(); // suspect
    fail("its own failure");
  }
}
