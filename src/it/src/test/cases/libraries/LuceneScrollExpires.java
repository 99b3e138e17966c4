// Each scroll holds a searcher. The reaper forgets expired scrolls without giving theirs back.
// libraries: lucene
// expect: Leak
//   objectClass: StandardDirectoryReader
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.SearcherFactory;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.ByteBuffersDirectory;

public class LuceneScrollExpires {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  record Scroll(IndexSearcher searcher, int deadline) {}

  static final class Scrolls {
    private final Map<Integer, Scroll> open = new ConcurrentHashMap<>();
    private final SearcherManager manager;

    Scrolls(SearcherManager manager) {
      this.manager = manager;
    }

    void begin(int id, int now) throws IOException {
      open.put(id, new Scroll(manager.acquire(), now + 2));
    }

    int page(int id) throws IOException {
      return open.get(id).searcher().count(new MatchAllDocsQuery());
    }

    void end(int id) throws IOException {
      manager.release(open.remove(id).searcher());
    }

    int reap(int now) throws IOException { // suspect
      for (Iterator<Scroll> scrolls = open.values().iterator(); scrolls.hasNext(); ) {
        Scroll scroll = scrolls.next();
        if (scroll.deadline() < now) {
          scrolls.remove();
          if (FIXED) {
            manager.release(scroll.searcher());
          }
        }
      }
      return open.size();
    }
  }

  public static void main(String[] args) throws Exception {
    ExecutorService reaper = Executors.newSingleThreadExecutor();
    AtomicInteger closed = new AtomicInteger();
    SearcherFactory counting =
        new SearcherFactory() {
          @Override
          public IndexSearcher newSearcher(IndexReader reader, IndexReader previous) {
            reader.getReaderCacheHelper().addClosedListener(key -> closed.incrementAndGet());
            return new IndexSearcher(reader);
          }
        };
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig());
        SearcherManager manager = new SearcherManager(writer, counting)) {
      Scrolls scrolls = new Scrolls(manager);
      for (int tick = 0; tick < 9; tick++) {
        int now = tick;
        scrolls.begin(now, now);
        scrolls.page(now);
        if (now != 4) {
          scrolls.end(now);
        }
        writer.addDocument(List.of(new StringField("id", "item" + now, Field.Store.NO)));
        manager.maybeRefreshBlocking();
        reaper.submit(() -> scrolls.reap(now)).get();
      }
    }
    reaper.shutdown();
    System.out.println(closed + " of 10 readers were closed");
  }
}
