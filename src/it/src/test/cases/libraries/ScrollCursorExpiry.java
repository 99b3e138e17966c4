// Scroll cursors pin the searcher that they began on. A reaper drops those that sat idle.
// libraries: lucene
// expect: Leak
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class ScrollCursorExpiry {
  static final class Cursor {
    IndexSearcher searcher;
    long lastUsed;
  }

  static class Cursors {
    final SearcherManager manager;
    final Map<Integer, Cursor> open = new ConcurrentHashMap<>();

    Cursors(SearcherManager manager) {
      this.manager = manager;
    }

    void begin(int id, long now) throws IOException {
      Cursor cursor = new Cursor();
      cursor.searcher = manager.acquire();
      cursor.lastUsed = now;
      open.put(id, cursor);
    }

    void finish(int id) throws IOException {
      Cursor cursor = open.remove(id);
      try {
        cursor.searcher.count(new MatchAllDocsQuery());
      } finally {
        manager.release(cursor.searcher);
      }
    }

    int reap(long now) throws IOException { // suspect
      open.values().removeIf(cursor -> now - cursor.lastUsed > 3);
      return open.size();
    }
  }

  static final class CursorsV2 extends Cursors {
    CursorsV2(SearcherManager manager) {
      super(manager);
    }

    @Override
    int reap(long now) throws IOException {
      for (Iterator<Cursor> it = open.values().iterator(); it.hasNext(); ) {
        Cursor cursor = it.next();
        if (now - cursor.lastUsed > 3) {
          it.remove();
          manager.release(cursor.searcher);
        }
      }
      return open.size();
    }
  }

  public static void main(String[] args) throws Exception {
    ExecutorService reaper = Executors.newSingleThreadExecutor();
    AtomicInteger live = new AtomicInteger();
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig());
        SearcherManager manager = new SearcherManager(writer, null)) {
      Cursors cursors = Boolean.getBoolean("fixed") ? new CursorsV2(manager) : new Cursors(manager);
      for (int i = 0; i < 12; i++) {
        writer.addDocument(new Document());
        manager.maybeRefreshBlocking();
        cursors.begin(i, i);
        live.incrementAndGet();
        cursors
            .open
            .get(i)
            .searcher
            .getIndexReader()
            .getReaderCacheHelper()
            .addClosedListener(key -> live.decrementAndGet());
        if (i != 5) {
          cursors.finish(i);
        }
        long now = i;
        reaper.submit(() -> cursors.reap(now)).get();
      }
    }
    reaper.shutdown();
    reaper.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println("open readers " + live);
  }
}
