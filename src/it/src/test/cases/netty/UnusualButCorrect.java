// Idioms that look like mistakes and are none.
// libraries: netty
// expect: nothing
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.CompositeByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledDirectByteBuf;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;

public class UnusualButCorrect {
  static final ByteBufAllocator ALLOCATOR = ByteBufAllocator.DEFAULT;
  static final ByteBuf NEWLINE =
      Unpooled.unreleasableBuffer(ALLOCATOR.directBuffer().writeByte('\n'));

  static void sliceOutlivesItsParent() {
    ByteBuf parent = ALLOCATOR.directBuffer().writeLong(1);
    ByteBuf slice = parent.readRetainedSlice(4);
    parent.release();
    CompletableFuture.runAsync(slice::release).join();
  }

  static void releasedThroughAView() {
    ALLOCATOR.directBuffer().writeLong(2).retain(2).slice().asReadOnly().release(3);
  }

  static void compositeConsolidates() {
    CompositeByteBuf composite = ALLOCATOR.compositeDirectBuffer(2);
    for (int i = 0; i < 5; i++) {
      composite.addComponent(true, ALLOCATOR.directBuffer().writeInt(i));
    }
    composite
        .addComponent(true, NEWLINE.duplicate())
        .skipBytes(8)
        .discardReadComponents()
        .release();
  }

  static void streamOwnsItsBuffer() throws IOException {
    try (InputStream in = new ByteBufInputStream(ALLOCATOR.directBuffer().writeLong(3), true)) {
      in.readAllBytes();
    }
  }

  static void heapBuffersAreLeftToTheCollector() {
    Unpooled.copiedBuffer("text", StandardCharsets.UTF_8).retain();
    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK).headers().clear();
  }

  static void releasedOnlyIfStillAlive() {
    ByteBuf buffer = ALLOCATOR.directBuffer();
    buffer.release();
    if (buffer.refCnt() > 0) {
      buffer.release();
    }
  }

  static void allocationIsRefused() {
    try {
      new UnpooledDirectByteBuf(ALLOCATOR, 16, 8).release();
    } catch (IllegalArgumentException expected) {
      NEWLINE.release();
    }
  }

  public static void main(String[] args) throws IOException {
    for (int round = 0; round < 50; round++) {
      sliceOutlivesItsParent();
      releasedThroughAView();
      compositeConsolidates();
      streamOwnsItsBuffer();
      heapBuffersAreLeftToTheCollector();
      releasedOnlyIfStillAlive();
      allocationIsRefused();
    }
  }
}
