package suites;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.refscope.AutoreleasePool;
import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import workload.Page;

/** Every test here is correct, though most leave something behind. */
@LeakCheck
class Innocent {
  private static final List<Page> KEPT = new ArrayList<>();
  private static ByteBuf classFixture;

  private final Page testFixture = new Page(8);
  private Page field;
  @AutoClose private AutoCloseable closed = () -> {};

  private static final class Constants {
    static final Page EMPTY = new Page(0);
    static final ByteBuf COMMA = Unpooled.unreleasableBuffer(Unpooled.directBuffer(1));
  }

  private static final class Lazy {
    static Page fixture;

    static Page get() {
      fixture = fixture == null ? new Page(8) : fixture;
      return fixture;
    }
  }

  @BeforeAll
  static void open() {
    classFixture = Shared.buffer();
  }

  @AfterAll
  static void close() {
    classFixture.release();
    classFixture = null;
    Lazy.get().release();
  }

  @AfterEach
  void tidy() {
    testFixture.release();
  }

  @Test
  void touchesTheFixtures() {
    classFixture.retain().release();
    testFixture.size();
  }

  @Test
  void releasesLate() {
    Page page = new Page(8);
    Shared.LOOP.schedule(page::release, 700, MILLISECONDS);
  }

  @Test
  void releasesItsFieldLate() {
    field = new Page(8);
    Shared.LOOP.schedule(() -> field.release(), 700, MILLISECONDS);
  }

  @Test
  void initializesConstants() {
    field = Constants.EMPTY;
    Constants.COMMA.capacity();
  }

  @Test
  void makesAFixtureLazily() {
    field = Lazy.get();
  }

  @Test
  void leavesItToAutoClose() {
    field = new Page(8);
    closed = field::release;
  }

  @Test
  void keepsAnObjectForGood() {
    KEPT.add(new Page(8));
  }

  @Test
  void fillsACache() {
    Shared.cache();
  }

  @Test
  void dropsAHeapBuffer() {
    Unpooled.copiedBuffer(new byte[8]).readByte();
  }

  @Test
  void drainsAPool() {
    AutoreleasePool.run(() -> new Guilty.Node().autorelease());
  }

  @Test
  void leavesItsThreadInterrupted() {
    Page page = new Page(8);
    Shared.LOOP.schedule(page::release, 50, MILLISECONDS);
    Thread.currentThread().interrupt();
    assertTrue(Thread.currentThread().isInterrupted());
  }

  @Test
  @Disabled("its instance is made all the same, and never torn down")
  void disabled() {}
}
