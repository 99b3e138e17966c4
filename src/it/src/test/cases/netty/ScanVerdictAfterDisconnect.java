// An upload is lent to a virus scanner while the handler keeps the count. The scanner's error path
// frees the upload that it only borrowed, and the handler does so again when the client hangs up.
// libraries: netty
// misblamed: no healthy life shows that the scanner only borrows
// expect: OverRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufHolder;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;

public class ScanVerdictAfterDisconnect {
  record ScanJob(String name, ByteBufHolder upload, CompletableFuture<Boolean> clean) {}

  /** Borrows each upload until the job's future is complete. */
  static class Scanner {
    final BlockingQueue<ScanJob> jobs = new LinkedBlockingQueue<>();

    CompletableFuture<Boolean> submit(String name, ByteBufHolder upload) {
      ScanJob job = new ScanJob(name, upload, new CompletableFuture<>());
      jobs.add(job);
      return job.clean();
    }

    void work() {
      for (ScanJob job; (job = jobs.poll()) != null; ) {
        try {
          job.clean().complete(scan(job.upload().content()));
        } catch (IOException e) {
          giveUp(job, e);
        }
      }
    }

    boolean scan(ByteBuf bytes) throws IOException {
      if (bytes.getByte(bytes.readerIndex()) == 'P') {
        throw new IOException("encrypted archive");
      }
      return bytes.bytesBefore((byte) 0x90) < 0;
    }

    void giveUp(ScanJob job, IOException cause) { // suspect
      System.out.println("cannot scan " + job.name());
      job.upload().release();
      job.clean().completeExceptionally(cause);
    }
  }

  static final class BorrowingScanner extends Scanner {
    @Override
    void giveUp(ScanJob job, IOException cause) {
      System.out.println("cannot scan " + job.name());
      job.clean().completeExceptionally(cause);
    }
  }

  static final class Uploads extends SimpleChannelInboundHandler<FullHttpRequest> {
    final Map<String, FullHttpRequest> quarantine = new ConcurrentHashMap<>();
    final Scanner scanner;
    CompletableFuture<Void> scans = CompletableFuture.completedFuture(null);
    CompletableFuture<Void> closed;

    Uploads(Scanner scanner) {
      this.scanner = scanner;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, FullHttpRequest request) {
      String name = request.uri();
      quarantine.put(name, request.retain());
      CompletableFuture<Void> scan =
          scanner.submit(name, request).exceptionally(e -> false).thenAccept(ok -> admit(name, ok));
      scans = CompletableFuture.allOf(scans, scan);
    }

    void admit(String name, boolean clean) {
      if (clean) {
        quarantine.remove(name).release();
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      closed = scans.thenRun(this::emptyQuarantine);
    }

    void emptyQuarantine() {
      for (String name : quarantine.keySet()) {
        quarantine.remove(name).release();
      }
    }
  }

  public static void main(String[] args) {
    Scanner scanner = Boolean.getBoolean("fixed") ? new BorrowingScanner() : new Scanner();
    Uploads uploads = new Uploads(scanner);
    EmbeddedChannel channel = new EmbeddedChannel(uploads);
    ByteBuf body = ByteBufUtil.writeAscii(channel.alloc(), "PK secret");
    channel.writeInbound(
        new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.PUT, "/tax.zip", body));
    CompletableFuture.runAsync(scanner::work).join();
    channel.finishAndReleaseAll();
    try {
      uploads.closed.join();
    } catch (CompletionException e) {
      System.out.println("caught " + e.getCause());
    }
  }
}
