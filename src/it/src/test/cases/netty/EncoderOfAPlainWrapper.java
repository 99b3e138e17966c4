// An encoder's message is a plain record around a buffer, so the framework cannot release it.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.MessageToByteEncoder;

public class EncoderOfAPlainWrapper {
  record Packet(int id, ByteBuf body) {}

  static class Encoder extends MessageToByteEncoder<Packet> {
    @Override
    protected void encode(ChannelHandlerContext ctx, Packet packet, ByteBuf out) { // suspect
      out.writeInt(packet.id()).writeBytes(packet.body());
    }
  }

  static final class MendedEncoder extends Encoder {
    @Override
    protected void encode(ChannelHandlerContext ctx, Packet packet, ByteBuf out) {
      super.encode(ctx, packet, out);
      packet.body().release();
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel =
        new EmbeddedChannel(Boolean.getBoolean("fixed") ? new MendedEncoder() : new Encoder());
    for (int id = 0; id < 100; id++) {
      channel.writeAndFlush(new Packet(id, ByteBufAllocator.DEFAULT.directBuffer().writeLong(id)));
      channel.releaseOutbound();
    }
  }
}
