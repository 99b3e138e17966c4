// The annotation is on an interface, and each implementation keeps its count in its own way.
// expect: Leak
//   objectClass: Mapped
import dev.refscope.RefCounted;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class CountedInterface {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  interface Region extends AutoCloseable {
    Region retain();

    boolean release();

    @Override
    default void close() {
      release();
    }
  }

  static final class Heap implements Region {
    private short owners = 1;

    public Region retain() {
      owners++;
      return this;
    }

    public boolean release() {
      return --owners == 0;
    }
  }

  static final class Mapped implements Region {
    private static final VarHandle USERS;

    static {
      try {
        USERS = MethodHandles.lookup().findVarHandle(Mapped.class, "users", long.class);
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }

    private volatile long users = 1;

    public Region retain() {
      USERS.getAndAdd(this, 1L);
      return this;
    }

    public boolean release() {
      return (long) USERS.getAndAdd(this, -1L) == 1;
    }
  }

  static void checksum(Region region, int round) {
    try (Region held = region.retain()) {
      if (round == 5 && !FIXED) {
        held.retain(); // suspect
      }
    }
  }

  public static void main(String[] args) {
    for (int round = 0; round < 8; round++) {
      try (Region region = round % 2 == 0 ? new Heap() : new Mapped()) {
        checksum(region, round);
      }
    }
  }
}
