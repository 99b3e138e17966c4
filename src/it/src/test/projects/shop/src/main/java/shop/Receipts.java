package shop;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** Leaks its buffer when an order is empty. */
public final class Receipts {
  private final Printer printer;

  public Receipts(Printer printer) {
    this.printer = printer;
  }

  public boolean send(int items) {
    ByteBuf receipt = ByteBufAllocator.DEFAULT.directBuffer(4);
    if (items == 0) {
      return false;
    }
    printer.print(receipt.writeInt(items));
    receipt.release();
    return true;
  }
}
