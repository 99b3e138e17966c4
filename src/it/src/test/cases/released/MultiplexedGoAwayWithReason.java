// The multiplexing codec passes a GOAWAY frame down the pipeline and then releases it as well.
// source: netty/netty pull 7894
// release: io.netty:netty-codec-http2:4.1.24.Final
// mended: 4.1.25.Final
// libraries: io.netty:netty-buffer:4.1.36.Final io.netty:netty-common:4.1.36.Final
// options: app=io.netty.handler
// expect: OverRelease or UseAfterRelease
//   suspect: Http2MultiplexCodec\.onHttp2GoAwayFrame\(
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2MultiplexCodecBuilder;
import java.nio.charset.StandardCharsets;

public class MultiplexedGoAwayWithReason {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel();
    channel
        .pipeline()
        .addLast(
            Http2MultiplexCodecBuilder.forClient(
                    new ChannelInitializer<Channel>() {
                      @Override
                      protected void initChannel(Channel stream) {}
                    })
                .build());
    channel
        .pipeline()
        .addLast(
            new SimpleChannelInboundHandler<Http2GoAwayFrame>() {
              @Override
              protected void channelRead0(ChannelHandlerContext ctx, Http2GoAwayFrame frame) {
                System.out.println(
                    "server leaves: " + frame.content().toString(StandardCharsets.US_ASCII));
              }
            });
    ByteBuf frames = channel.alloc().directBuffer();
    frames.writeMedium(0).writeByte(4).writeByte(0).writeInt(0); // SETTINGS
    frames.writeMedium(15).writeByte(7).writeByte(0).writeInt(0); // GOAWAY
    frames.writeInt(0).writeInt(0).writeCharSequence("restart", StandardCharsets.US_ASCII);
    try {
      channel.writeInbound(frames);
    } catch (RuntimeException e) {
      System.out.println("failed: " + e);
    }
    try {
      channel.finishAndReleaseAll();
    } catch (RuntimeException e) {
      System.out.println("failed on close: " + e);
    }
  }
}
