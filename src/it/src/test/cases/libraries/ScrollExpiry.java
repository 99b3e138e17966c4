// Scrolls pin the searcher they began with. A scroll that its client abandons expires, and its
// searcher is never given back.
// libraries: lucene
// expect: Leak
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class ScrollExpiry {
  record Scroll(IndexSearcher searcher, long deadline) {}

  static class Scrolls {
    final Map<Integer, Scroll> open = new ConcurrentHashMap<>();
    final SearcherManager manager;

    Scrolls(SearcherManager manager) {
      this.manager = manager;
    }

    void begin(int id, long now) throws IOException {
      open.put(id, new Scroll(manager.acquire(), now + 3));
    }

    int page(int id) {
      try {
        return open.get(id).searcher().search(new MatchAllDocsQuery(), 5).scoreDocs.length;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void clear(int id) throws IOException {
      manager.release(open.remove(id).searcher());
    }

    void expire(long now) throws IOException { // suspect
      for (Iterator<Scroll> scrolls = open.values().iterator(); scrolls.hasNext(); ) {
        if (scrolls.next().deadline() < now) {
          scrolls.remove();
        }
      }
    }
  }

  static final class ClearingScrolls extends Scrolls {
    ClearingScrolls(SearcherManager manager) {
      super(manager);
    }

    @Override
    void expire(long now) throws IOException {
      for (Map.Entry<Integer, Scroll> entry : open.entrySet()) {
        if (entry.getValue().deadline() < now) {
          clear(entry.getKey());
        }
      }
    }
  }

  record Catalog(IndexWriter writer, SearcherManager manager) {
    void add(int id) throws IOException {
      Document document = new Document();
      document.add(new IntPoint("id", id));
      writer.addDocument(document);
      manager.maybeRefreshBlocking();
    }
  }

  static void run(Function<SearcherManager, Scrolls> factory) throws Exception {
    ExecutorService search = Executors.newSingleThreadExecutor();
    List<IndexReader> readers = new ArrayList<>();
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig());
        SearcherManager manager = new SearcherManager(writer, null)) {
      Catalog catalog = new Catalog(writer, manager);
      Scrolls scrolls = factory.apply(manager);
      for (int tick = 0; tick < 14; tick++) {
        int id = tick;
        catalog.add(id);
        scrolls.begin(id, tick);
        readers.add(scrolls.open.get(id).searcher().getIndexReader());
        CompletableFuture.supplyAsync(() -> scrolls.page(id), search).join();
        if (id != 6) {
          scrolls.clear(id);
        }
        scrolls.expire(tick);
      }
    }
    search.shutdown();
    search.awaitTermination(5, TimeUnit.SECONDS);
    System.out.println(
        "open: " + readers.stream().filter(reader -> reader.getRefCount() > 0).count());
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? ClearingScrolls::new : Scrolls::new);
  }
}
