// A point-in-time view pins the reader of every shard with tryIncRef. When one shard is closed
// already, the view is refused, and the readers pinned before it stay pinned.
// libraries: lucene
// expect: Leak
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class LuceneSnapshotOfClosedShard {
  static final class Shard implements Closeable {
    final String name;
    final Directory directory = new ByteBuffersDirectory();
    final DirectoryReader reader;
    private boolean closed;

    Shard(String name) throws IOException {
      this.name = name;
      try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
        writer.addDocument(List.of(new StringField("shard", name, Field.Store.NO)));
      }
      reader = DirectoryReader.open(directory);
    }

    Optional<Pin> pin() {
      return reader.tryIncRef() ? Optional.of(new Pin(name, reader)) : Optional.empty();
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        reader.decRef();
      }
    }
  }

  record Pin(String shard, DirectoryReader reader) {}

  static final class View implements Closeable {
    final Map<String, Pin> pins = new LinkedHashMap<>();

    int documents() {
      return pins.values().stream().mapToInt(pin -> pin.reader().numDocs()).sum();
    }

    @Override
    public void close() throws IOException {
      for (Pin pin : pins.values()) {
        pin.reader().decRef();
      }
      pins.clear();
    }
  }

  static class Views {
    View open(List<Shard> shards) throws IOException { // suspect
      View view = new View();
      for (Shard shard : shards) {
        Pin pin = shard.pin().orElseThrow(() -> new IOException(shard.name + " is closed"));
        view.pins.put(pin.shard(), pin);
      }
      return view;
    }
  }

  static final class UnwindingViews extends Views {
    @Override
    View open(List<Shard> shards) throws IOException {
      View view = new View();
      try {
        for (Shard shard : shards) {
          Pin pin = shard.pin().orElseThrow(() -> new IOException(shard.name + " is closed"));
          view.pins.put(pin.shard(), pin);
        }
        return view;
      } catch (IOException e) {
        view.close();
        throw e;
      }
    }
  }

  static void run(Views views) throws Exception {
    List<Shard> shards = List.of(new Shard("east"), new Shard("west"));
    shards.get(1).close();
    ExecutorService search = Executors.newSingleThreadExecutor();
    try (View view = search.submit(() -> views.open(shards)).get()) {
      System.out.println(view.documents());
    } catch (ExecutionException e) {
      System.out.println(e.getCause().getMessage());
    }
    search.shutdown();
    search.awaitTermination(1, TimeUnit.MINUTES);
    for (Shard shard : shards) {
      shard.close();
      shard.directory.close();
    }
    System.out.println("count " + shards.get(0).reader.getRefCount());
  }

  public static void main(String[] args) throws Exception {
    run(Boolean.getBoolean("fixed") ? new UnwindingViews() : new Views());
  }
}
