// Two peers own each other while a registry can still reach them: a warning, not yet a leak.
// options: interval=100ms
// expect: RetainCycle
//   leaked: false
//   cycle: partner
import dev.refscope.RefCounted;
import java.util.ArrayList;
import java.util.List;

public class PeersStillRegistered {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static final List<Peer> EVER_SEEN = new ArrayList<>();

  @RefCounted
  static final class Peer {
    private int count = 1;
    private Peer partner;

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        unpair();
      }
    }

    void pair(Peer other) { // suspect
      other.retain();
      partner = other;
    }

    void unpair() {
      Peer former = partner;
      partner = null;
      if (former != null) {
        former.release();
      }
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Peer caller = new Peer();
    Peer callee = new Peer();
    EVER_SEEN.addAll(List.of(caller, callee));
    caller.pair(callee);
    callee.pair(caller);
    if (FIXED) {
      caller.unpair();
    }
    caller.release();
    callee.release();
    Thread.sleep(5000);
    System.out.println("counts " + caller.count + " and " + callee.count);
  }
}
