// An export holds one searcher while its pages are produced on a worker. The stage that gives the
// searcher back is skipped when the client cancels the export.
// libraries: lucene
// expect: Leak
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class LuceneExportCancelled {
  record Lease(SearcherManager manager, IndexSearcher searcher) {
    static Lease take(SearcherManager manager) throws IOException {
      return new Lease(manager, manager.acquire());
    }

    void giveBack() {
      try {
        manager.release(searcher);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static final class Export {
    final Lease lease;
    final AtomicBoolean cancelled = new AtomicBoolean();

    Export(Lease lease) {
      this.lease = lease;
    }

    int pages() {
      int rows = 0;
      for (LeafReaderContext leaf : lease.searcher().getIndexReader().leaves()) {
        if (cancelled.get()) {
          throw new CancellationException("export cancelled");
        }
        rows += leaf.reader().numDocs();
      }
      return rows;
    }
  }

  static class Exports {
    final ExecutorService worker = Executors.newSingleThreadExecutor();

    CompletableFuture<Integer> start(Export export) { // suspect
      return CompletableFuture.supplyAsync(export::pages, worker)
          .thenApply(
              rows -> {
                export.lease.giveBack();
                return rows;
              });
    }
  }

  static final class AlwaysReturningExports extends Exports {
    @Override
    CompletableFuture<Integer> start(Export export) {
      return CompletableFuture.supplyAsync(export::pages, worker)
          .whenComplete((rows, failure) -> export.lease.giveBack());
    }
  }

  static void run(Exports exports) throws Exception {
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig());
        SearcherManager manager = new SearcherManager(writer, null)) {
      for (int i = 0; i < 8; i++) {
        writer.addDocument(List.of(new StringField("id", "d" + i, Field.Store.NO)));
        manager.maybeRefreshBlocking();
        Export export = new Export(Lease.take(manager));
        export.cancelled.set(i == 5);
        try {
          exports.start(export).join();
        } catch (CompletionException e) {
          int count = export.lease.searcher().getIndexReader().getRefCount();
          System.out.println(e.getCause().getMessage() + ", count with the manager's " + count);
        }
      }
    }
    exports.worker.shutdown();
    exports.worker.awaitTermination(1, TimeUnit.MINUTES);
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? new AlwaysReturningExports() : new Exports());
  }
}
