// The reply to the losing attempt of a hedged gRPC call is dropped without being closed.
// source: grpc/grpc-java commit 5a2c94bca1
// release: io.grpc:grpc-netty:1.51.0 io.grpc:grpc-stub:1.51.0
// mended: 1.53.0 1.53.0
// misblamed: the object reaches the faulty listener inside an InputStream
// expect: Leak
//   suspect: RetriableStream\$Sublistener\.messagesAvailable\(
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.ClientCalls;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

public class GrpcHedgedCallLoser {
  static final class Empty implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String value) {
      return new ByteArrayInputStream(new byte[0]);
    }

    @Override
    public String parse(InputStream wire) {
      return "done";
    }
  }

  static String frame(int type, int flags, int stream, String body) {
    return "\0\0"
        + (char) body.length()
        + (char) type
        + (char) flags
        + "\0\0\0"
        + (char) stream
        + body;
  }

  /** Waits until both attempts have been sent, and answers them in one write. */
  static void serve(ServerSocket listener) {
    try (Socket socket = listener.accept()) {
      DataInputStream in = new DataInputStream(socket.getInputStream());
      socket.getOutputStream().write(frame(4, 0, 0, "").getBytes());
      in.skipNBytes(24);
      String replies = "";
      for (int attempts = 0; attempts < 2; ) {
        byte[] head = in.readNBytes(9);
        in.skipNBytes(ByteBuffer.wrap(head).getInt() >>> 8);
        if (head[3] == 0 && head[4] == 1) {
          attempts++;
          replies += frame(1, 4, head[8], "\210\17\20\20application/grpc");
          replies += frame(0, 0, head[8], "\0\0\0\0\2ok");
          replies += frame(1, 5, head[8], "\0\13grpc-status\1" + "0");
        }
      }
      socket.getOutputStream().write(replies.getBytes(StandardCharsets.ISO_8859_1));
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      System.out.println("the client hung up");
    }
  }

  public static void main(String[] args) throws Exception {
    Map<String, ?> policy = Map.of("maxAttempts", 2.0, "hedgingDelay", "0.01s");
    Map<String, ?> hedged =
        Map.of("name", List.of(Map.of("service", "Notes")), "hedgingPolicy", policy);
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> serve(listener)).start();
      EventLoopGroup loops = new NioEventLoopGroup(1);
      ManagedChannel channel =
          NettyChannelBuilder.forAddress(listener.getLocalSocketAddress())
              .eventLoopGroup(loops)
              .channelType(NioSocketChannel.class)
              .defaultServiceConfig(Map.of("methodConfig", List.of(hedged)))
              .usePlaintext()
              .build();
      MethodDescriptor<String, String> get =
          MethodDescriptor.newBuilder(new Empty(), new Empty())
              .setType(MethodDescriptor.MethodType.UNARY)
              .setFullMethodName("Notes/Get")
              .build();
      System.out.println(ClientCalls.blockingUnaryCall(channel, get, CallOptions.DEFAULT, ""));
      channel.shutdownNow().awaitTermination(1, TimeUnit.MINUTES);
      loops.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
    }
  }
}
