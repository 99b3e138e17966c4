package shop;

import io.netty.buffer.ByteBuf;

/** Borrows a receipt for as long as it takes to print it. */
public interface Printer {
  void print(ByteBuf receipt);
}
