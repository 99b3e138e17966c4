// A streaming service detaches each part from gRPC's buffers and keeps it until the commit.
// When the client gives up, the transaction is rolled back without closing the parts.
// libraries: grpc
// misblamed: the parts hold their buffers inside an InputStream
// expect: Leak
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Detachable;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

public class GrpcStreamAbortedWithBacklog {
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

  static final MethodDescriptor<InputStream, InputStream> UPLOAD =
      MethodDescriptor.newBuilder(new ZeroCopy(), new ZeroCopy())
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName("Files/Upload")
          .build();

  record Part(int index, InputStream bytes) {
    void close() {
      try {
        bytes.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static class Transaction {
    final List<Part> parts = new ArrayList<>();

    void stage(InputStream bytes) {
      parts.add(new Part(parts.size(), bytes));
    }

    void commit() {
      parts.forEach(Part::close);
      parts.clear();
    }

    void rollBack() { // suspect
      System.out.println("rolling back " + parts.size() + " parts");
      parts.clear();
    }
  }

  static final class ClosingTransaction extends Transaction {
    @Override
    void rollBack() {
      System.out.println("rolling back " + parts.size() + " parts");
      parts.forEach(Part::close);
      parts.clear();
    }
  }

  record Upload(Transaction transaction, StreamObserver<InputStream> reply, Semaphore progress)
      implements StreamObserver<InputStream> {
    @Override
    public void onNext(InputStream part) {
      transaction.stage(part);
      progress.release();
    }

    @Override
    public void onError(Throwable cause) {
      transaction.rollBack();
      progress.release();
    }

    @Override
    public void onCompleted() {
      transaction.commit();
      reply.onCompleted();
      progress.release();
    }
  }

  public static void main(String[] args) throws Exception {
    Supplier<Transaction> transactions =
        Boolean.getBoolean("fixed") ? ClosingTransaction::new : Transaction::new;
    Semaphore progress = new Semaphore(0);
    ServerCallHandler<InputStream, InputStream> handler =
        ServerCalls.asyncBidiStreamingCall(
            reply -> new Upload(transactions.get(), reply, progress));
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(ServerServiceDefinition.builder("Files").addMethod(UPLOAD, handler).build())
            .build()
            .start();
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(server.getListenSockets().get(0)).usePlaintext().build();
    for (int file = 0; file < 10; file++) {
      ClientCall<InputStream, InputStream> call = channel.newCall(UPLOAD, CallOptions.DEFAULT);
      call.start(new ClientCall.Listener<>() {}, new Metadata());
      for (int part = 0; part < 2; part++) {
        call.sendMessage(new ByteArrayInputStream(new byte[300]));
        progress.acquire();
      }
      if (file == 7) {
        call.cancel("the user gave up", null);
      } else {
        call.halfClose();
      }
      progress.acquire();
    }
    channel.shutdown().awaitTermination(1, TimeUnit.MINUTES);
    server.shutdown().awaitTermination();
  }
}
