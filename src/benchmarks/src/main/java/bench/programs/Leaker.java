package bench.programs;

import io.netty.buffer.ByteBufAllocator;

/** The class that {@link ManyLeaks} copies. */
public final class Leaker {
  private Leaker() {}

  public static int leak() {
    return ByteBufAllocator.DEFAULT.directBuffer(Long.BYTES).capacity();
  }
}
