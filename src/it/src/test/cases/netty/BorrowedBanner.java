// Connections borrow the banner that the site settings own. One that closes before its login
// releases the banner, and the settings release it again at shutdown.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.IllegalReferenceCountException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

public class BorrowedBanner {
  record Site(String name, ByteBuf banner) {}

  static final class Settings implements AutoCloseable {
    private final Map<String, Site> sites = new ConcurrentHashMap<>();

    void load(String name, String text) {
      ByteBuf banner = ByteBufAllocator.DEFAULT.directBuffer(64);
      banner.writeCharSequence(text, StandardCharsets.US_ASCII);
      sites.put(name, new Site(name, banner));
    }

    /** The site stays the property of these settings. */
    Site site(String name) {
      return sites.get(name);
    }

    @Override
    public void close() {
      sites.values().forEach(site -> site.banner().release());
      sites.clear();
    }
  }

  static class Session extends SimpleChannelInboundHandler<String> {
    Site pending;

    void greetAfterLogin(Site site) {
      pending = site;
    }

    @Override
    public void channelRead0(ChannelHandlerContext ctx, String line) {
      if (pending != null && line.startsWith("LOGIN")) {
        ctx.writeAndFlush(pending.banner().retainedDuplicate());
        pending = null;
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) { // suspect
      if (pending != null) {
        pending.banner().release();
        pending = null;
      }
      ctx.fireChannelInactive();
    }
  }

  static final class BorrowingSession extends Session {
    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      pending = null;
      ctx.fireChannelInactive();
    }
  }

  record Acceptor(Settings settings, Supplier<Session> sessions) {
    EmbeddedChannel accept(String host) {
      Session session = sessions.get();
      session.greetAfterLogin(settings.site(host));
      return new EmbeddedChannel(session);
    }
  }

  static void visit(Acceptor acceptor) {
    EmbeddedChannel channel = acceptor.accept("mail");
    channel.writeInbound("NOOP");
    channel.finishAndReleaseAll();
  }

  static void run(Supplier<Session> sessions) throws Exception {
    ExecutorService io = Executors.newSingleThreadExecutor();
    try (Settings settings = new Settings()) {
      settings.load("mail", "220 welcome");
      Acceptor acceptor = new Acceptor(settings, sessions);
      io.submit(() -> visit(acceptor)).get();
    } catch (IllegalReferenceCountException e) {
      System.out.println("caught " + e);
    }
    io.shutdown();
    io.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println("stopped");
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? BorrowingSession::new : Session::new);
  }
}
