// A snapshot uploads a commit's files. An aborted one also asks the cleaner to delete its blobs.
// libraries: opensearch
// expect: OverRelease or UseAfterRelease
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import org.opensearch.common.util.concurrent.AbstractRefCounted;

public class SnapshotFanOutAbort {
  static final class Commit extends AbstractRefCounted {
    Commit() {
      super("commit");
    }

    @Override
    protected void closeInternal() {
      System.out.println("commit deleted");
    }
  }

  record Task(String action, Commit commit) implements Runnable {
    @Override
    public void run() {
      try {
        System.out.println(action + " " + commit.getName());
      } finally {
        commit.decRef();
      }
    }
  }

  static final class Snapshot {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    private final Commit commit;
    private final Executor executor;

    Snapshot(Commit commit, Executor executor) {
      commit.incRef();
      this.commit = commit;
      this.executor = executor;
    }

    void finish() {
      executor.execute(new Task("publish", commit));
    }

    void abort() { // suspect
      if (FIXED) {
        commit.incRef();
      }
      executor.execute(new Task("delete blobs of", commit));
      executor.execute(new Task("record failure of", commit));
    }
  }

  static final class Shard {
    private final Commit commit = new Commit();
    private final Map<String, Snapshot> running = new HashMap<>();

    void snapshot(String name, Executor executor) {
      running.put(name, new Snapshot(commit, executor));
    }

    void complete(String name) {
      running.remove(name).finish();
    }

    void close() {
      running.values().forEach(Snapshot::abort);
      running.clear();
      commit.decRef();
    }
  }

  public static void main(String[] args) throws Exception {
    Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    Shard shard = new Shard();
    shard.snapshot("nightly", tasks::add);
    shard.close();
    for (Runnable task : tasks) {
      CompletableFuture.runAsync(task).join();
    }
  }
}
