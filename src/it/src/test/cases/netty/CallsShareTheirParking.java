// Each call knows the map of parked replies that all calls share. Ending a call loses none of them,
// and one reply is never collected.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.HashMap;
import java.util.Map;

public class CallsShareTheirParking {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final class Call {
    final Map<Integer, ByteBuf> parked;

    Call(Map<Integer, ByteBuf> parked) {
      this.parked = parked;
    }
  }

  static final class Connection {
    final Map<Integer, ByteBuf> parked = new HashMap<>();
    final Map<Integer, Call> calls = new HashMap<>();

    void park(int id) {
      parked.put(id, ByteBufAllocator.DEFAULT.directBuffer(8)); // suspect
    }

    void call(int id) {
      calls.put(id, new Call(parked));
      calls.remove(id);
    }
  }

  public static void main(String[] args) {
    Connection connection = new Connection();
    connection.park(1);
    connection.call(2);
    if (FIXED) {
      connection.parked.remove(1).release();
    }
  }
}
