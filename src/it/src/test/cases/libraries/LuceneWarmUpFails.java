// A reopened reader is abandoned when warming it up fails.
// libraries: lucene
// expect: Leak
//   objectClass: StandardDirectoryReader
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class LuceneWarmUpFails {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Catalog implements Closeable {
    private DirectoryReader current;

    Catalog(Directory directory) throws IOException {
      current = DirectoryReader.open(directory);
    }

    void refresh() throws IOException { // suspect
      DirectoryReader next = DirectoryReader.openIfChanged(current);
      warmUp(next);
      current.close();
      current = next;
    }

    void refreshSafely() throws IOException {
      DirectoryReader loser = DirectoryReader.openIfChanged(current);
      try {
        warmUp(loser);
        DirectoryReader next = loser;
        loser = current;
        current = next;
      } finally {
        loser.close();
      }
    }

    private static void warmUp(IndexReader reader) throws IOException {
      if (new IndexSearcher(reader).count(new MatchAllDocsQuery()) == 4) {
        throw new IOException("the warm-up query timed out");
      }
    }

    @Override
    public void close() throws IOException {
      current.close();
    }
  }

  public static void main(String[] args) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      writer.commit();
      List<LeafReaderContext> segments;
      try (Catalog catalog = new Catalog(directory)) {
        for (int id = 0; id < 6; id++) {
          writer.addDocument(List.of(new StringField("id", "item" + id, Field.Store.NO)));
          writer.commit();
          try {
            if (FIXED) {
              catalog.refreshSafely();
            } else {
              catalog.refresh();
            }
          } catch (IOException e) {
            System.out.println(e.getMessage());
          }
        }
        segments = catalog.current.leaves();
      }
      System.out.println("first segment's count: " + segments.get(0).reader().getRefCount());
    }
  }
}
