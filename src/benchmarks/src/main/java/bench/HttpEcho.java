package bench;

import bench.Workload.Category;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.charset.StandardCharsets;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One HTTP request and its response, through the codec and the aggregator. */
@State(Scope.Thread)
@Warmup(iterations = 20)
@Workload(Category.HEADLINE)
public class HttpEcho {
  private final byte[] request = EchoHandler.REQUEST.getBytes(StandardCharsets.US_ASCII);
  private final EmbeddedChannel channel = new EmbeddedChannel();

  @Setup
  public void connect() {
    EchoHandler.addTo(channel.pipeline());
  }

  @Benchmark
  public int embedded() {
    return Wire.exchange(channel, request, EchoHandler.RESPONSE.length());
  }

  @TearDown
  public void close() {
    channel.finishAndReleaseAll();
  }
}
