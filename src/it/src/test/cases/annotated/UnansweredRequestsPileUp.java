// One request in four gets no answer and stays in the table, unless old ones are expired.
// options: interval=100ms
// expect: Growth
//   objectClass: Request
import dev.refscope.RefCounted;
import java.util.NavigableMap;
import java.util.TreeMap;

public class UnansweredRequestsPileUp {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final NavigableMap<Integer, Request> IN_FLIGHT = new TreeMap<>();

  @RefCounted
  static final class Request {
    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      count--;
    }
  }

  static void send(int id) { // suspect
    IN_FLIGHT.put(id, new Request());
    while (FIXED && IN_FLIGHT.firstKey() < id - 40) {
      IN_FLIGHT.pollFirstEntry().getValue().release();
    }
  }

  static void answer(int id) {
    IN_FLIGHT.remove(id).release();
  }

  public static void main(String[] args) throws InterruptedException {
    for (int id = 0; id < 1600; id++) {
      send(id);
      if (id % 4 != 0) {
        answer(id);
      }
      Thread.sleep(2);
    }
    System.out.println(IN_FLIGHT.size() + " in flight");
  }
}
