package workload;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Updates an index for some seconds, with merges and refreshes, while two threads search it. */
public final class LuceneIndexing {
  private static final int DOCUMENTS = 5000;
  private static volatile boolean indexing = true;

  public static void main(String[] args) throws Exception {
    Instant end = Instant.now().plusSeconds(Long.parseLong(args[0]));
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig());
        SearcherManager searchers = new SearcherManager(writer, null)) {
      Callable<Long> search = () -> search(searchers);
      List<Future<Long>> hits = List.of(threads.submit(search), threads.submit(search));
      Random random = new Random(1);
      boolean merged = false;
      for (int batch = 1; !merged || Instant.now().isBefore(end); batch++) {
        update(writer, random);
        if (batch % 25 == 0) {
          writer.commit();
        }
        searchers.maybeRefreshBlocking();
        merged |= hasMergedSegment(searchers);
      }
      indexing = false;
      System.out.println("hits " + (hits.get(0).get() + hits.get(1).get()));
    } finally {
      threads.shutdownNow();
    }
  }

  private static void update(IndexWriter writer, Random random) throws IOException {
    for (int i = 0; i < 50; i++) {
      Term id = new Term("id", "d" + random.nextInt(DOCUMENTS));
      switch (i % 10) {
        case 8 -> writer.deleteDocuments(id);
        case 9 -> writer.updateNumericDocValue(id, "views", i);
        default ->
            writer.updateDocument(
                id,
                List.of(
                    new StringField("id", id.text(), Field.Store.YES),
                    new TextField("body", "common word" + i, Field.Store.NO),
                    new NumericDocValuesField("views", 0)));
      }
    }
  }

  private static boolean hasMergedSegment(SearcherManager searchers) throws IOException {
    IndexSearcher searcher = searchers.acquire();
    try {
      return searcher.getIndexReader().leaves().stream()
          .map(leaf -> ((SegmentReader) leaf.reader()).getSegmentInfo().info.getDiagnostics())
          .anyMatch(about -> IndexWriter.SOURCE_MERGE.equals(about.get(IndexWriter.SOURCE)));
    } finally {
      searchers.release(searcher);
    }
  }

  private static long search(SearcherManager searchers) throws IOException, InterruptedException {
    long hits = 0;
    while (indexing) {
      IndexSearcher searcher = searchers.acquire();
      try {
        hits += searcher.search(new TermQuery(new Term("body", "common")), 10).scoreDocs.length;
        Thread.sleep(1);
      } finally {
        searchers.release(searcher);
      }
    }
    return hits;
  }
}
