// Aborting a decoded stream that has no subscriber yet leaves its source's pieces unreleased.
// source: line/armeria pull 6624
// release: com.linecorp.armeria:armeria:1.35.0
// mended: 1.37.0
// misblamed: the object waits in a source that the faulty class never reads
// expect: Leak
//   suspect: DecodedStreamMessage\.(lambda.new|cancelAndCleanup)
import com.linecorp.armeria.common.HttpData;
import com.linecorp.armeria.common.stream.StreamDecoder;
import com.linecorp.armeria.common.stream.StreamDecoderInput;
import com.linecorp.armeria.common.stream.StreamDecoderOutput;
import com.linecorp.armeria.common.stream.StreamMessage;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;

public class ArmeriaAbortedDecoding {
  static final class Bytes implements StreamDecoder<HttpData, Byte> {
    @Override
    public ByteBuf toByteBuf(HttpData data) {
      return data.byteBuf();
    }

    @Override
    public void process(StreamDecoderInput in, StreamDecoderOutput<Byte> out) {
      out.add(in.readByte());
    }
  }

  public static void main(String[] args) {
    StreamMessage<HttpData> body =
        StreamMessage.of(
            HttpData.wrap(ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "unwanted")));
    StreamMessage<Byte> bytes = body.decode(new Bytes());
    bytes.abort();
    System.out.println(bytes.whenComplete().handle((unused, cause) -> cause).join());
  }
}
