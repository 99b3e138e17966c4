// A gRPC client fails the call when data comes before the headers, and does not close that data.
// source: grpc/grpc-java commit dc316f7fd9
// release: io.grpc:grpc-netty-shaded:1.70.0 io.grpc:grpc-stub:1.70.0
// mended: 1.71.0 1.71.0
// expect: Leak
//   suspect: Http2ClientStreamTransportState\.transportDataReceived
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.stub.ClientCalls;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;

public class GrpcDataBeforeHeaders {
  static final class Empty implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String value) {
      return new ByteArrayInputStream(new byte[0]);
    }

    @Override
    public String parse(InputStream wire) {
      return "";
    }
  }

  /** Sends its settings, and answers the first HEADERS frame with a DATA frame. */
  static void serve(ServerSocket listener) {
    try (Socket socket = listener.accept()) {
      DataInputStream in = new DataInputStream(socket.getInputStream());
      socket.getOutputStream().write(new byte[] {0, 0, 0, 4, 0, 0, 0, 0, 0});
      in.skipNBytes(24);
      byte[] head;
      do {
        head = in.readNBytes(9);
        in.skipNBytes(ByteBuffer.wrap(head).getInt() >>> 8);
      } while (head[3] != 1);
      socket.getOutputStream().write(new byte[] {0, 0, 2, 0, 0, 0, 0, 0, head[8], 1, 2});
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.out.println("the client hung up");
    }
  }

  public static void main(String[] args) throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> serve(listener)).start();
      EventLoopGroup loops = new NioEventLoopGroup(1);
      ManagedChannel channel =
          NettyChannelBuilder.forAddress(listener.getLocalSocketAddress())
              .eventLoopGroup(loops)
              .channelType(NioSocketChannel.class)
              .usePlaintext()
              .build();
      try {
        ClientCalls.blockingUnaryCall(
            channel,
            MethodDescriptor.newBuilder(new Empty(), new Empty())
                .setType(MethodDescriptor.MethodType.UNARY)
                .setFullMethodName("Notes/Get")
                .build(),
            CallOptions.DEFAULT,
            "");
      } catch (StatusRuntimeException e) {
        System.out.println(e.getMessage());
      }
      channel.shutdownNow().awaitTermination(1, TimeUnit.MINUTES);
      loops.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
    }
  }
}
