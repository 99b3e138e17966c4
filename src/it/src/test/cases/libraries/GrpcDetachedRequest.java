// A zero-copy marshaller detaches each request from gRPC's shaded buffers, so the service must
// close it. The service does not when it refuses the request.
// libraries: grpc
// expect: Leak
import io.grpc.CallOptions;
import io.grpc.Detachable;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

public class GrpcDetachedRequest {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class ZeroCopy implements MethodDescriptor.Marshaller<InputStream> {
    @Override
    public InputStream stream(InputStream value) {
      return value;
    }

    @Override
    public InputStream parse(InputStream wire) {
      return ((Detachable) wire).detach();
    }
  }

  static final MethodDescriptor<InputStream, InputStream> PUT =
      MethodDescriptor.newBuilder(new ZeroCopy(), new ZeroCopy())
          .setType(MethodDescriptor.MethodType.UNARY)
          .setFullMethodName("Blobs/Put")
          .build();

  static void put(InputStream blob, StreamObserver<InputStream> reply) { // suspect
    try {
      if (blob.available() > 1000) {
        if (FIXED) {
          blob.close();
        }
        reply.onError(Status.RESOURCE_EXHAUSTED.asException());
        return;
      }
      blob.transferTo(OutputStream.nullOutputStream());
      blob.close();
      reply.onNext(new ByteArrayInputStream(new byte[1]));
      reply.onCompleted();
    } catch (IOException e) {
      reply.onError(e);
    }
  }

  public static void main(String[] args) throws Exception {
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(
                ServerServiceDefinition.builder("Blobs")
                    .addMethod(PUT, ServerCalls.asyncUnaryCall(GrpcDetachedRequest::put))
                    .build())
            .build()
            .start();
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(server.getListenSockets().get(0)).usePlaintext().build();
    for (int call = 0; call < 10; call++) {
      InputStream blob = new ByteArrayInputStream(new byte[call == 6 ? 2000 : 200]);
      try {
        ClientCalls.blockingUnaryCall(channel, PUT, CallOptions.DEFAULT, blob).close();
      } catch (StatusRuntimeException e) {
        System.out.println(e.getMessage());
      }
    }
    channel.shutdown().awaitTermination(1, TimeUnit.MINUTES);
    server.shutdown().awaitTermination();
  }
}
