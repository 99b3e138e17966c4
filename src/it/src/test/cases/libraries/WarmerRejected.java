// A warm-up task pins the reader when it starts. The first task is rejected by a stopped executor,
// and the rejection path unpins a reader that the task never pinned.
// libraries: lucene
// expect: OverRelease or UseAfterRelease
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class WarmerRejected {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Snapshot(String index, DirectoryReader reader) {}

  record WarmUp(Snapshot snapshot, CompletableFuture<Integer> warmed) implements Runnable {
    @Override
    public void run() {
      DirectoryReader reader = snapshot.reader();
      if (!reader.tryIncRef()) {
        warmed.complete(0);
        return;
      }
      try {
        warmed.complete(reader.leaves().size());
      } finally {
        unpin();
      }
    }

    void onRejection(Exception cause) { // suspect
      if (!FIXED) {
        unpin();
      }
      warmed.completeExceptionally(cause);
    }

    private void unpin() {
      try {
        snapshot.reader().decRef();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  record Warmer(Executor pool) {
    CompletableFuture<Integer> warm(Snapshot snapshot) {
      WarmUp task = new WarmUp(snapshot, new CompletableFuture<>());
      try {
        pool.execute(task);
      } catch (RejectedExecutionException e) {
        task.onRejection(e);
      }
      return task.warmed();
    }
  }

  static final class Shard implements Closeable {
    private final Map<String, Snapshot> snapshots = new HashMap<>();

    Snapshot open(String index, Directory directory) throws IOException {
      Snapshot snapshot = new Snapshot(index, DirectoryReader.open(directory));
      snapshots.put(index, snapshot);
      return snapshot;
    }

    @Override
    public void close() throws IOException {
      for (Snapshot snapshot : snapshots.values()) {
        snapshot.reader().decRef();
      }
      snapshots.clear();
    }
  }

  static void fill(Directory directory) throws IOException {
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      Document document = new Document();
      document.add(new IntPoint("year", 1999));
      writer.addDocument(document);
    }
  }

  static void run() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    pool.shutdown();
    try (Directory directory = new ByteBuffersDirectory();
        Shard shard = new Shard()) {
      fill(directory);
      Snapshot snapshot = shard.open("films", directory);
      int segments =
          CompletableFuture.supplyAsync(() -> snapshot)
              .thenCompose(new Warmer(pool)::warm)
              .exceptionally(error -> 0)
              .join();
      System.out.println("warmed " + segments);
    } catch (AlreadyClosedException e) {
      System.out.println("caught " + e);
    }
  }

  public static void main(String[] args) throws Exception {
    run();
  }
}
