// What a paused TCP socket has received is never released if the socket closes before it resumes.
// source: eclipse-vertx/vert.x commit 9d3d481fd7
// release: io.vertx:vertx-core:4.0.0
// mended: 4.0.2
// misblamed: the object goes through methods that know it only as an Object
// expect: Leak
//   suspect: NetSocketImpl(\.(lambda.)?handleMessage|\$DataMessageHandler\.handle)
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetServer;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;

public class VertxPausedSocketClosed {
  static <T> T await(Future<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }

  static void run() throws Exception {
    Vertx vertx = Vertx.vertx();
    CountDownLatch closed = new CountDownLatch(1);
    NetServer server =
        vertx
            .createNetServer()
            .connectHandler(
                socket -> {
                  socket.pause();
                  socket.handler(data -> System.out.println("got " + data));
                  socket.closeHandler(unused -> closed.countDown());
                });
    int port = await(server.listen(0, "127.0.0.1")).actualPort();
    try (Socket socket = new Socket("127.0.0.1", port)) {
      socket.getOutputStream().write("nobody reads this".getBytes());
    }
    closed.await();
    await(vertx.close());
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
