// Inside a ReplayingDecoder, retainedSlice returns a slice that holds no count.
// source: netty/netty pull 13496
// release: io.netty:netty-codec:4.1.94.Final
// mended: 4.1.95.Final
// options: app=io.netty.handler.codec
// expect: OverRelease
//   suspect: ReplayingDecoderByteBuf\.retainedSlice
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.ReplayingDecoder;
import io.netty.util.IllegalReferenceCountException;
import java.util.List;

public class ReplayedSliceNotRetained {
  static final class RecordDecoder extends ReplayingDecoder<Void> {
    @Override
    protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) {
      int length = in.readUnsignedByte();
      out.add(in.retainedSlice(in.readerIndex(), length));
      in.skipBytes(length);
    }
  }

  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(new RecordDecoder());
    channel.writeInbound(channel.alloc().directBuffer().writeByte(4).writeInt(2024));
    ByteBuf record = channel.readInbound();
    try {
      record.release();
    } catch (IllegalReferenceCountException e) {
      System.out.println("the record was already freed");
    }
    channel.finishAndReleaseAll();
  }
}
