package shop;

import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.mockito.ArgumentCaptor;

/** A mock that outlives the test is a fixture, and may give back what it was shown. */
@LeakCheck
class SpoolTest {
  private static final Printer SPOOL = mock(Printer.class);

  @AfterAll
  static void drain() {
    ArgumentCaptor<ByteBuf> spooled = ArgumentCaptor.forClass(ByteBuf.class);
    verify(SPOOL).print(spooled.capture());
    spooled.getValue().release();
  }

  @Test
  void spools() {
    SPOOL.print(Unpooled.directBuffer(4));
  }
}
