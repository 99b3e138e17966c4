// A record that fails validation goes to the audit log and back to its sender.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.util.IllegalReferenceCountException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

public class RejectedRecordAudit {
  record Entry(String reason, ByteBuf raw) {}

  static final class AuditLog {
    private final BlockingQueue<Entry> entries = new LinkedBlockingQueue<>();

    void add(Entry entry) {
      entries.add(entry);
    }

    void flush() {
      Entry entry;
      while ((entry = entries.poll()) != null) {
        try {
          System.out.println(entry.reason() + ": " + ByteBufUtil.hexDump(entry.raw()));
          entry.raw().release();
        } catch (IllegalReferenceCountException e) {
          System.out.println("caught " + e);
        }
      }
    }
  }

  static final class Validator extends ChannelInboundHandlerAdapter {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    private final AuditLog audit;

    Validator(AuditLog audit) {
      this.audit = audit;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object msg) {
      ByteBuf raw = (ByteBuf) msg;
      if (raw.getByte(raw.readerIndex()) == '{') {
        ctx.fireChannelRead(raw);
      } else {
        reject(ctx, raw);
      }
    }

    private void reject(ChannelHandlerContext ctx, ByteBuf raw) { // suspect
      audit.add(new Entry("not JSON", FIXED ? raw.retainedDuplicate() : raw.duplicate()));
      ctx.writeAndFlush(new BinaryWebSocketFrame(raw));
    }
  }

  public static void main(String[] args) throws Exception {
    AuditLog audit = new AuditLog();
    EmbeddedChannel channel =
        new EmbeddedChannel(new WebSocket13FrameEncoder(false), new Validator(audit));
    channel.writeInbound(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "<xml/>"));
    channel.finishAndReleaseAll();
    Thread writer = new Thread(audit::flush, "audit");
    writer.start();
    writer.join();
  }
}
