package workload;

import dev.refscope.AutoreleasePool;
import dev.refscope.RefObject;
import java.util.ArrayList;
import java.util.List;

/** Counts, pools, keeps objects through several scans, and leaks exactly one. */
public final class EveryHook {
  private static final int TILES = 200;
  private static int freed;

  private static final class Tile extends RefObject {
    @Override
    protected void dealloc() {
      freed++;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    draw();
    System.out.println("freed " + freed + " of " + TILES);
  }

  private static void draw() throws InterruptedException {
    List<Tile> kept = new ArrayList<>();
    for (int i = 0; i < TILES; i++) {
      AutoreleasePool pool = AutoreleasePool.push();
      Tile tile = new Tile();
      tile.retain().autorelease();
      kept.add(tile);
      pool.close();
    }
    Thread.sleep(300);
    for (Tile tile : kept.subList(1, TILES)) {
      tile.release();
    }
  }
}
