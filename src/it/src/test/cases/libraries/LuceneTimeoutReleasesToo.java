// A caller that stops waiting releases the reader, and so does the search when it finishes.
// libraries: lucene
// expect: OverRelease
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class LuceneTimeoutReleasesToo {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static int count(IndexReader reader, CountDownLatch disk) throws Exception {
    try {
      disk.await();
      return reader.maxDoc();
    } finally {
      reader.decRef();
    }
  }

  static void search(IndexReader reader, ExecutorService pool, boolean slow) throws Exception {
    CountDownLatch disk = new CountDownLatch(slow ? 1 : 0);
    reader.incRef();
    Future<Integer> hits = pool.submit(() -> count(reader, disk));
    try {
      hits.get(slow ? 10 : 60_000, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      if (!FIXED) {
        reader.decRef(); // suspect
      }
    }
    disk.countDown();
    hits.get();
  }

  public static void main(String[] args) throws Exception {
    Directory directory = new ByteBuffersDirectory();
    new IndexWriter(directory, new IndexWriterConfig()).close();
    ExecutorService pool = Executors.newSingleThreadExecutor();
    DirectoryReader reader = DirectoryReader.open(directory);
    for (int query = 0; query < 12; query++) {
      search(reader, pool, query == 11);
    }
    pool.shutdown();
    try {
      reader.decRef();
    } catch (AlreadyClosedException e) {
      System.out.println("the reader was already closed");
    }
  }
}
