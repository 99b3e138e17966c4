// An envelope is acknowledged but stays in the retry list, whose purge hits the object's next life.
// expect: OverRelease
//   objectClass: Envelope
import dev.refscope.RefCounted;
import dev.refscope.Reuse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

public class RecycledEnvelopeInRetryList {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static final class Envelope {
    private static final Deque<Envelope> POOL = new ArrayDeque<>();
    private int count;

    static Envelope obtain() {
      Envelope envelope = POOL.isEmpty() ? new Envelope() : POOL.pop();
      envelope.reset();
      return envelope;
    }

    @Reuse
    private void reset() {
      count = 1;
    }

    void retain() {
      count++;
    }

    void release() {
      if (count == 0) {
        System.out.println("the envelope was already recycled");
      } else if (--count == 0) {
        POOL.push(this);
      }
    }
  }

  static final class Outbox {
    private final List<Envelope> retries = new ArrayList<>();

    void retryLater(Envelope envelope) {
      retries.add(envelope);
    }

    void acknowledge(Envelope envelope) { // suspect
      if (FIXED) {
        retries.remove(envelope);
      }
      envelope.release();
    }

    void purge() { // suspect
      for (Envelope envelope : retries) {
        envelope.release();
      }
      retries.clear();
    }
  }

  static void log(Runnable meanwhile) {
    Envelope line = Envelope.obtain();
    meanwhile.run();
    line.release();
  }

  public static void main(String[] args) {
    Outbox outbox = new Outbox();
    for (int i = 0; i < 20; i++) {
      Envelope envelope = Envelope.obtain();
      boolean late = i == 15;
      if (i % 4 == 0 || late) {
        outbox.retryLater(envelope);
      }
      if (i % 4 != 0) {
        outbox.acknowledge(envelope);
      }
      log(outbox::purge);
    }
  }
}
