package suites;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.DefaultEventLoop;
import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.List;
import workload.Page;

/** What the tests of every suite share, and the code that they test. */
final class Shared {
  /** Its thread starts during the first test that uses it. */
  static final EventLoop LOOP = new DefaultEventLoop();

  private static final ThreadLocal<List<Page>> CACHE = ThreadLocal.withInitial(ArrayList::new);

  private Shared() {}

  static ByteBuf buffer() {
    return ByteBufAllocator.DEFAULT.directBuffer(16);
  }

  static void serve() {
    buffer().writeInt(1).release();
  }

  static void serveAndLeak() {
    ByteBufAllocator.DEFAULT.directBuffer(16).writeInt(1); // suspect
  }

  /** Keeps a page where only the thread leads to it. */
  static void cache() {
    CACHE.get().add(new Page(8));
  }
}
