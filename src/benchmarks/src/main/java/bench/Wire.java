package bench;

import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;

/** Stands in for the socket of an embedded channel. */
final class Wire {
  private Wire() {}

  /** Delivers the bytes in one read, and checks how many the pipeline writes in answer. */
  static int exchange(EmbeddedChannel channel, byte[] request, int expectedBytes) {
    channel.writeInbound(channel.alloc().directBuffer(request.length).writeBytes(request));
    int written = drain(channel);
    if (written != expectedBytes) {
      throw new IllegalStateException("Expected " + expectedBytes + " bytes but got " + written);
    }
    return written;
  }

  /** Takes what the pipeline has written, and returns how many bytes that was. */
  static int drain(EmbeddedChannel channel) {
    int written = 0;
    for (ByteBuf out = channel.readOutbound(); out != null; out = channel.readOutbound()) {
      written += out.readableBytes();
      out.release();
    }
    return written;
  }
}
