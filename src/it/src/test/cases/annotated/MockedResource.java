// A mock has no constructor and no count, so nothing that is done to it is a finding.
// libraries: org.mockito:mockito-core:5.20.0
// expect: nothing
import dev.refscope.RefCounted;
import java.util.concurrent.atomic.AtomicInteger;
import org.mockito.Mockito;

public class MockedResource {
  @RefCounted
  public static class Connection {
    private final AtomicInteger count = new AtomicInteger(1);

    public void retain() {
      count.incrementAndGet();
    }

    public void release() {
      count.decrementAndGet();
    }
  }

  static void use(Connection connection) {
    connection.retain();
    connection.release();
    connection.release();
  }

  public static void main(String[] args) {
    use(new Connection());
    Connection released = Mockito.mock(Connection.class);
    use(released);
    use(released);
    Mockito.verify(released, Mockito.times(4)).release();
    Mockito.mock(Connection.class).retain();
  }
}
