// A count is taken for a task that the pool then refuses to run.
// libraries: opensearch
// expect: Leak
//   objectClass: Shard
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class OpenSearchRejectedTask {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Shard extends AbstractRefCounted {
    Shard() {
      super("shard");
    }

    @Override
    protected void closeInternal() {
      System.out.println("shard closed");
    }
  }

  static Future<?> fetch(Shard shard, ExecutorService pool) {
    shard.incRef();
    return pool.submit(
        () -> {
          try {
            shard.getName();
          } finally {
            shard.decRef();
          }
        });
  }

  static void flush(Shard shard, Executor pool) { // suspect
    shard.incRef();
    try {
      pool.execute(shard::decRef);
    } catch (RejectedExecutionException e) {
      if (FIXED) {
        shard.decRef();
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Shard shard = new Shard();
    ExecutorService searches = Executors.newFixedThreadPool(2);
    ExecutorService flushes = Executors.newSingleThreadExecutor();
    for (int i = 0; i < 500; i++) {
      fetch(shard, searches).get();
      if (i % 100 == 0) {
        flush(shard, flushes);
      }
      if (i == 350) {
        flushes.shutdown();
        flushes.awaitTermination(1, TimeUnit.MINUTES);
      }
    }
    searches.shutdown();
    shard.decRef();
    System.out.println("count " + shard.refCount());
  }
}
