// Closing a Flight stream again releases the metadata of its last message again.
// source: apache/arrow pull 38110
// release: org.apache.arrow:flight-core:14.0.2 org.apache.arrow:arrow-memory-netty:14.0.2
// mended: 15.0.0 15.0.0
// options: app=org.apache.arrow.flight
// flags: --add-opens=java.base/java.nio=ALL-UNNAMED
// expect: OverRelease
//   suspect: FlightStream\.close\(
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;

public class ArrowFlightClosedTwice {
  static final class Producer extends NoOpFlightProducer {
    private final BufferAllocator allocator;

    Producer(BufferAllocator allocator) {
      this.allocator = allocator;
    }

    @Override
    public void getStream(CallContext context, Ticket ticket, ServerStreamListener listener) {
      try (VectorSchemaRoot root = VectorSchemaRoot.of(new IntVector("id", allocator))) {
        listener.start(root);
        ArrowBuf watermark = allocator.buffer(8);
        watermark.writeLong(42);
        listener.putNext(watermark);
        listener.completed();
      }
    }
  }

  public static void main(String[] args) throws Exception {
    BufferAllocator allocator = new RootAllocator();
    try (FlightServer server =
            FlightServer.builder(
                    allocator, Location.forGrpcInsecure("127.0.0.1", 0), new Producer(allocator))
                .build()
                .start();
        FlightClient client =
            FlightClient.builder(allocator, Location.forGrpcInsecure("127.0.0.1", server.getPort()))
                .build()) {
      try (FlightStream stream = client.getStream(new Ticket(new byte[0]))) {
        stream.next();
        System.out.println("watermark " + stream.getLatestMetadata().getLong(0));
        stream.close();
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    }
    System.out.println("still allocated: " + allocator.getAllocatedMemory());
  }
}
