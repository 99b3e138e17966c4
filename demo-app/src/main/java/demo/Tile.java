package demo;

import dev.refscope.RefBase;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** A square of the map, whose pixels are outside the Java heap. */
final class Tile extends RefBase {
  private static final int BYTES = 64 * 64;

  private final ByteBuf pixels = ByteBufAllocator.DEFAULT.directBuffer(BYTES).writeZero(BYTES);

  int size() {
    return pixels.readableBytes();
  }

  @Override
  protected void onDestroy() {
    pixels.release();
  }
}
