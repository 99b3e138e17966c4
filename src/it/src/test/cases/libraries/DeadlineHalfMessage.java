// A deframer joins the pieces of a length-prefixed message. A deadline can cut a call short.
// libraries: grpc
// expect: Leak
import io.grpc.netty.shaded.io.netty.buffer.ByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.ByteBufAllocator;
import io.grpc.netty.shaded.io.netty.buffer.CompositeByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.PooledByteBufAllocator;
import io.grpc.netty.shaded.io.netty.channel.DefaultEventLoop;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

public class DeadlineHalfMessage {
  static final class Deframer {
    private CompositeByteBuf pending;
    private final Consumer<ByteBuf> sink;

    Deframer(Consumer<ByteBuf> sink) {
      this.sink = sink;
    }

    void add(ByteBuf piece) {
      if (pending == null) {
        pending = piece.alloc().compositeBuffer();
      }
      pending.addComponent(true, piece);
      if (pending.readableBytes() >= 5 + pending.getInt(1)) {
        ByteBuf message = pending;
        pending = null;
        sink.accept(message);
      }
    }

    void close() {
      if (pending != null) {
        pending.release();
        pending = null;
      }
    }
  }

  static final class Call {
    final CompletableFuture<Integer> status = new CompletableFuture<>();
    final Deframer deframer = new Deframer(ByteBuf::release);
  }

  static final class Calls {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    private final Map<Integer, Call> active = new HashMap<>();

    void start(int id) {
      active.put(id, new Call());
    }

    void data(int id, ByteBuf piece) {
      active.get(id).deframer.add(piece);
    }

    void trailers(int id) {
      Call call = active.remove(id);
      call.deframer.close();
      call.status.complete(0);
    }

    void deadline(int id) { // suspect
      Call call = active.remove(id);
      if (FIXED) {
        call.deframer.close();
      }
      call.status.completeExceptionally(new TimeoutException("deadline exceeded"));
    }
  }

  public static void main(String[] args) throws Exception {
    DefaultEventLoop loop = new DefaultEventLoop();
    Calls calls = new Calls();
    ByteBufAllocator allocator = PooledByteBufAllocator.DEFAULT;
    loop.submit(
            () -> {
              calls.start(3);
              calls.data(3, allocator.directBuffer().writeByte(0).writeInt(64).writeLong(1));
            })
        .sync();
    loop.schedule(() -> calls.deadline(3), 5, TimeUnit.MILLISECONDS).sync();
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
  }
}
