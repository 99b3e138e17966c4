package shop;

import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Its one test passes, and the class fails. */
@LeakCheck
class PrinterTest {
  private static ByteBuf last;

  @AfterAll
  static void forget() {
    last = null;
  }

  @Test
  void keepsTheLastReceipt() {
    new Receipts(receipt -> last = receipt.retain()).send(1);
  }
}
