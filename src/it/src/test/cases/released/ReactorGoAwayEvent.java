// A GOAWAY frame reaches the last handler as a user event, which is neither passed on nor released.
// source: reactor/reactor-netty pull 2835
// release: io.projectreactor.netty:reactor-netty-http:1.1.8
// mended: 1.1.9
// expect: Leak
//   suspect: ChannelOperationsHandler\.userEventTriggered\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http2.DefaultHttp2GoAwayFrame;
import io.netty.handler.codec.http2.Http2Error;
import reactor.netty.ConnectionObserver;
import reactor.netty.channel.ChannelOperations;

public class ReactorGoAwayEvent {
  public static void main(String[] args) {
    EmbeddedChannel stream = new EmbeddedChannel();
    ChannelOperations.addReactiveBridge(
        stream, ChannelOperations.OnSetup.empty(), ConnectionObserver.emptyListener());
    ByteBuf reason = ByteBufUtil.writeAscii(stream.alloc(), "shutting down");
    stream
        .pipeline()
        .fireUserEventTriggered(new DefaultHttp2GoAwayFrame(Http2Error.NO_ERROR, reason));
    stream.finishAndReleaseAll();
  }
}
