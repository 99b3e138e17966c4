package bench;

import bench.Workload.Category;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Maps, lists, casts and Object parameters, in a class that elsewhere handles buffers. */
@State(Scope.Thread)
@Workload(Category.UNCOUNTED)
public class WovenCollections {
  private final List<String> names = List.of("user", "locale", "trace", "tenant");
  private final Map<String, Object> attributes = new HashMap<>();
  private final List<Object> selected = new ArrayList<>();
  private Object latest = "";

  /** The only use of a buffer. It makes the agent weave this class. */
  @Setup(Level.Iteration)
  public void readAttributes() {
    for (String name : names) {
      ByteBuf value = ByteBufAllocator.DEFAULT.buffer();
      try {
        value.writeCharSequence(name, StandardCharsets.UTF_8);
        attributes.put(name, value.toString(StandardCharsets.UTF_8));
      } finally {
        value.release();
      }
    }
  }

  @Benchmark
  public int noBuffers() {
    selected.clear();
    for (String name : names) {
      select(attributes.getOrDefault(name, latest));
    }
    int length = 0;
    for (Object value : selected) {
      length += ((String) value).length();
    }
    return length;
  }

  private void select(Object value) {
    latest = value;
    selected.add(value);
  }
}
