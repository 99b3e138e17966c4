// Later pages of a search use the searcher recorded under a token. When that one has been pruned,
// the page borrows the request's live searcher, and closing the page still releases it.
// libraries: lucene
// expect: OverRelease or UseAfterRelease
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.SearcherLifetimeManager;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class LucenePrunedTokenFallback {
  record Request(long token, IndexSearcher live) {}

  record Page(IndexSearcher searcher, SearcherLifetimeManager lifetimes) implements Closeable {
    int hits() throws IOException {
      return searcher.count(new MatchAllDocsQuery());
    }

    @Override
    public void close() throws IOException {
      lifetimes.release(searcher);
    }
  }

  static class Pager {
    final SearcherLifetimeManager lifetimes = new SearcherLifetimeManager();

    Page open(Request request) { // suspect
      IndexSearcher searcher = lifetimes.acquire(request.token());
      if (searcher == null) {
        System.out.println("the token has expired");
        searcher = request.live();
      }
      return new Page(searcher, lifetimes);
    }
  }

  static final class CountingPager extends Pager {
    @Override
    Page open(Request request) {
      IndexSearcher searcher = lifetimes.acquire(request.token());
      if (searcher == null) {
        System.out.println("the token has expired");
        searcher = request.live();
        searcher.getIndexReader().incRef();
      }
      return new Page(searcher, lifetimes);
    }
  }

  record Endpoint(SearcherManager manager, Pager pager) {
    long firstPage() throws IOException {
      IndexSearcher live = manager.acquire();
      try {
        return pager.lifetimes.record(live);
      } finally {
        manager.release(live);
      }
    }

    int nextPage(long token) throws IOException {
      IndexSearcher live = manager.acquire();
      try {
        Request request = new Request(token, live);
        try (Page page = CompletableFuture.supplyAsync(() -> pager.open(request)).join()) {
          return page.hits();
        }
      } finally {
        manager.release(live);
      }
    }
  }

  public static void main(String[] args) throws IOException {
    Pager pager = Boolean.getBoolean("fixed") ? new CountingPager() : new Pager();
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      SearcherManager manager = new SearcherManager(writer, null);
      Endpoint endpoint = new Endpoint(manager, pager);
      for (int i = 0; i < 8; i++) {
        long token = endpoint.firstPage();
        writer.addDocument(List.of(new StringField("id", "d" + i, Field.Store.NO)));
        manager.maybeRefreshBlocking();
        if (i == 7) {
          pager.lifetimes.prune((age, searcher) -> true);
        }
        endpoint.nextPage(token);
      }
      pager.lifetimes.close();
      try {
        manager.close();
      } catch (AlreadyClosedException e) {
        System.out.println("caught " + e);
      }
    }
  }
}
