// An entry is retained by the number of replicas, but a replica that is down gets no share.
// expect: Leak
//   objectClass: Entry
import dev.refscope.RefCounted;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;

public class OneCountPerReplica {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Entry {
    static int freed;
    private final AtomicLong count = new AtomicLong(1);

    void retain(int amount) {
      count.addAndGet(amount);
    }

    void release() {
      release(1);
    }

    void release(int amount) {
      if (count.addAndGet(-amount) == 0) {
        freed++;
      }
    }
  }

  static final class Replica {
    final Queue<Entry> unacknowledged = new ArrayDeque<>();
    boolean up = true;

    void acknowledge() {
      while (!unacknowledged.isEmpty()) {
        unacknowledged.remove().release();
      }
    }
  }

  static void replicate(Entry entry, List<Replica> replicas) { // suspect
    List<Replica> reachable = replicas.stream().filter(replica -> replica.up).toList();
    entry.retain((FIXED ? reachable : replicas).size());
    for (Replica replica : reachable) {
      replica.unacknowledged.add(entry);
    }
  }

  public static void main(String[] args) {
    List<Replica> replicas = List.of(new Replica(), new Replica(), new Replica());
    for (int index = 0; index < 30; index++) {
      replicas.get(1).up = index < 20 || index > 23;
      Entry entry = new Entry();
      replicate(entry, replicas);
      entry.release();
      replicas.forEach(Replica::acknowledge);
    }
    System.out.println(Entry.freed + " of 30 entries were freed");
  }
}
