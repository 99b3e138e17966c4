// Sessions gather a partial message in a scratch buffer. Idle ones are trimmed, and later closed.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.DefaultEventLoop;
import io.netty.util.IllegalReferenceCountException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

public class SessionScratchReuse {
  static final class Session {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    private ByteBuf scratch;

    void append(String text) {
      if (scratch == null) {
        scratch = ByteBufAllocator.DEFAULT.directBuffer(64);
      }
      ByteBufUtil.writeUtf8(scratch, text);
    }

    String take() {
      return scratch.readCharSequence(scratch.readableBytes(), StandardCharsets.UTF_8).toString();
    }

    void trim() { // suspect
      if (scratch != null && !scratch.isReadable()) {
        scratch.release();
        if (FIXED) {
          scratch = null;
        }
      }
    }

    void close() {
      if (scratch != null) {
        scratch.release();
        scratch = null;
      }
    }
  }

  static final class Sessions {
    private final Map<Integer, Session> byId = new HashMap<>();

    Session get(int id) {
      return byId.computeIfAbsent(id, key -> new Session());
    }

    void idle(int id) {
      get(id).trim();
    }

    void disconnect(int id) {
      byId.remove(id).close();
    }
  }

  static void serve(Sessions sessions, int id) {
    sessions.get(id).append("ping " + id);
    if (id > 0) {
      sessions.disconnect(id - 1);
    }
    sessions.get(id).take();
    if (id == 18) {
      sessions.idle(id);
    }
    if (id == 19) {
      sessions.disconnect(id);
    }
  }

  public static void main(String[] args) throws Exception {
    DefaultEventLoop loop = new DefaultEventLoop();
    Sessions sessions = new Sessions();
    for (int i = 0; i < 20; i++) {
      int id = i;
      loop.submit(
              () -> {
                try {
                  serve(sessions, id);
                } catch (IllegalReferenceCountException e) {
                  System.out.println("caught " + e);
                }
              })
          .sync();
    }
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
  }
}
