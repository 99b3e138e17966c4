package demo;

import dev.refscope.Block;
import dev.refscope.RefObject;
import dev.refscope.Sp;
import dev.refscope.Wp;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Sends a tile for offline use, and follows its own progress through a callback. */
class Download extends RefObject {
  private final Sp<Tile> tile = Sp.of(new Tile());
  @Nullable Block<IntConsumer> onProgress;
  private int sent;

  void start() {
    onProgress = Block.copy(bytes -> sent += bytes); // Bug: the block retains this download.
  }

  int transfer() {
    if (onProgress != null) {
      onProgress.get().accept(tile.get().size());
    }
    return sent;
  }

  @Override
  protected void dealloc() {
    if (onProgress != null) {
      onProgress.release();
    }
    tile.close();
  }

  /** The block captures a weak pointer, of which it keeps its own copy. */
  static final class Fixed extends Download {
    @Override
    void start() {
      try (Wp<Download> weakSelf = Wp.of(this)) {
        onProgress = Block.copy(bytes -> progress(weakSelf, bytes));
      }
    }

    private static void progress(Wp<Download> weakSelf, int bytes) {
      try (Sp<Download> self = weakSelf.promote()) {
        if (!self.isEmpty()) {
          self.get().sent += bytes;
        }
      }
    }
  }
}
