// The count's path ends in an atomic that only the field's actual class has.
// options: profile=${folder}/tally.profile
// expect: OverRelease
//   objectClass: Atlas
import java.util.concurrent.atomic.AtomicInteger;

public class CountBehindAnInterface {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  interface Tally {
    void add(int amount);
  }

  static final class SharedTally implements Tally {
    private final AtomicInteger users = new AtomicInteger(1);

    public void add(int amount) {
      users.addAndGet(amount);
    }
  }

  static final class Atlas {
    private final Tally tally = new SharedTally();

    void drop() {
      tally.add(-1);
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 10; i++) {
      Atlas atlas = new Atlas();
      atlas.drop();
      if (i == 6 && !FIXED) {
        atlas.drop(); // suspect
      }
    }
  }
}
