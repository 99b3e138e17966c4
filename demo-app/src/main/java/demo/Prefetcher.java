package demo;

import dev.refscope.AutoreleasePool;
import dev.refscope.Sp;

/** Renders the tiles next to a column ahead of time, on a thread of its own. */
class Prefetcher {
  private static final int MAP_WIDTH = 20;
  private static final int AHEAD = 4;

  /** Returns how many tiles were rendered. */
  int render(int column) {
    AutoreleasePool pool = AutoreleasePool.push();
    int rendered = renderFrom(column);
    if (rendered < AHEAD) {
      return rendered; // Bug: at the edge of the map, the pool stays open.
    }
    pool.close();
    return rendered;
  }

  static int renderFrom(int column) {
    int tiles = Math.max(0, Math.min(AHEAD, MAP_WIDTH - column));
    for (int i = 0; i < tiles; i++) {
      Sp.of(new Tile()).autorelease();
    }
    return tiles;
  }

  /** Closes the pool on every way out. */
  static final class Fixed extends Prefetcher {
    @Override
    @SuppressWarnings("try") // The pool is used through the thread.
    int render(int column) {
      try (AutoreleasePool unused = AutoreleasePool.push()) {
        return renderFrom(column);
      }
    }
  }
}
