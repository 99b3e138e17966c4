// An RSocket request is lost when its metadata cannot be read.
// source: spring-projects/spring-framework issue 37026
// release: org.springframework:spring-messaging:7.0.8
// mended: 7.0.9
// libraries: io.rsocket:rsocket-core:1.1.5 org.springframework:spring-context:7.0.8
// misblamed: the owner is named, and the fix is in a method that it calls
// expect: Leak
//   suspect: MessagingRSocket\.createHeaders\(
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.rsocket.ConnectionSetupPayload;
import io.rsocket.RSocket;
import io.rsocket.core.DefaultConnectionSetupPayload;
import io.rsocket.frame.SetupFrameCodec;
import io.rsocket.util.ByteBufPayload;
import io.rsocket.util.EmptyPayload;
import org.springframework.messaging.rsocket.annotation.support.RSocketMessageHandler;

public class SpringUnreadableMetadata {
  static RSocket connect(ByteBufAllocator allocator) {
    RSocketMessageHandler handler = new RSocketMessageHandler();
    handler.afterPropertiesSet();
    ConnectionSetupPayload setup =
        new DefaultConnectionSetupPayload(
            SetupFrameCodec.encode(
                allocator,
                false,
                20_000,
                90_000,
                "message/x.rsocket.composite-metadata.v0",
                "text/plain",
                EmptyPayload.INSTANCE));
    RSocket responder = handler.responder().accept(setup, new RSocket() {}).block();
    setup.release();
    return responder;
  }

  public static void main(String[] args) {
    ByteBufAllocator allocator = PooledByteBufAllocator.DEFAULT;
    RSocket responder = connect(allocator);
    // The entry claims 200 bytes and has none.
    ByteBuf metadata = allocator.directBuffer().writeByte(0xfe).writeMedium(200);
    try {
      responder
          .fireAndForget(ByteBufPayload.create(ByteBufUtil.writeUtf8(allocator, "hello"), metadata))
          .block();
    } catch (IllegalStateException e) {
      System.out.println("rejected: " + e.getMessage());
    }
  }
}
