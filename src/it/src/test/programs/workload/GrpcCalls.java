package workload;

import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Streams through a gRPC echo server for some seconds. A third of the calls are cancelled. */
public final class GrpcCalls {
  private static final int IN_FLIGHT = 16;
  private static final MethodDescriptor<byte[], byte[]> ECHO =
      MethodDescriptor.newBuilder(new Bytes(), new Bytes())
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName("Echo/Stream")
          .build();

  private final Semaphore permits = new Semaphore(IN_FLIGHT);
  private final Map<Status.Code, LongAdder> endings = new ConcurrentHashMap<>();

  public static void main(String[] args) throws Exception {
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .addService(
                ServerServiceDefinition.builder("Echo")
                    .addMethod(ECHO, ServerCalls.asyncBidiStreamingCall(GrpcCalls::echo))
                    .build())
            .build()
            .start();
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(server.getListenSockets().get(0))
            .proxyDetector(address -> null)
            .usePlaintext()
            .build();
    GrpcCalls calls = new GrpcCalls();
    Instant end = Instant.now().plusSeconds(Long.parseLong(args[0]));
    for (int i = 0; i < 100 || Instant.now().isBefore(end); i++) {
      calls.call(channel, i);
    }
    calls.permits.acquire(IN_FLIGHT);
    channel.shutdown().awaitTermination(1, TimeUnit.MINUTES);
    server.shutdown().awaitTermination();
    if (!calls.endings.keySet().equals(Set.of(Status.Code.OK, Status.Code.CANCELLED))) {
      throw new IllegalStateException("Calls ended with " + calls.endings);
    }
    System.out.println(calls.endings);
  }

  private static StreamObserver<byte[]> echo(StreamObserver<byte[]> replies) {
    ((ServerCallStreamObserver<byte[]>) replies).setOnCancelHandler(() -> {});
    return new Observer(
        replies::onNext,
        status -> {
          if (status.isOk()) {
            replies.onCompleted();
          }
        });
  }

  /** Cancels one call in six at once, and one in six when its first reply arrives. */
  private void call(ManagedChannel channel, int number) throws InterruptedException {
    permits.acquire();
    CompletableFuture<byte[]> firstReply = new CompletableFuture<>();
    ClientCallStreamObserver<byte[]> requests =
        (ClientCallStreamObserver<byte[]>)
            ClientCalls.asyncBidiStreamingCall(
                channel.newCall(ECHO, CallOptions.DEFAULT),
                new Observer(firstReply::complete, this::ended));
    for (int i = 0; i < 4; i++) {
      requests.onNext(new byte[1 << (number + 5 * i) % 17]);
    }
    switch (number % 6) {
      case 0 -> requests.cancel("not needed", null);
      case 1 -> firstReply.thenRun(() -> requests.cancel("seen enough", null));
      default -> requests.onCompleted();
    }
  }

  private void ended(Status status) {
    endings.computeIfAbsent(status.getCode(), code -> new LongAdder()).increment();
    permits.release();
  }

  private record Observer(Consumer<byte[]> messages, Consumer<Status> end)
      implements StreamObserver<byte[]> {
    @Override
    public void onNext(byte[] message) {
      messages.accept(message);
    }

    @Override
    public void onError(Throwable failure) {
      end.accept(Status.fromThrowable(failure));
    }

    @Override
    public void onCompleted() {
      end.accept(Status.OK);
    }
  }

  private static final class Bytes implements MethodDescriptor.Marshaller<byte[]> {
    @Override
    public InputStream stream(byte[] message) {
      return new ByteArrayInputStream(message);
    }

    @Override
    public byte[] parse(InputStream stream) {
      try {
        return stream.readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
