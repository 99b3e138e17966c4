// A session delegates its count to an inner object, which points back at it only to close it. The
// session is retained once too often, and its buffer is lost with it.
// libraries: netty
// expect: Leak
//   objectClass: Session
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.AbstractReferenceCounted;
import io.netty.util.ReferenceCounted;

public class CountKeptByAnInnerObject {
  static final class Session implements ReferenceCounted {
    private final ReferenceCounted count =
        new AbstractReferenceCounted() {
          @Override
          protected void deallocate() {
            close();
          }

          @Override
          public ReferenceCounted touch(Object hint) {
            return this;
          }
        };
    private ByteBuf window = ByteBufAllocator.DEFAULT.directBuffer();

    private void close() {
      window.release();
      window = null;
    }

    @Override
    public int refCnt() {
      return count.refCnt();
    }

    @Override
    public Session retain() {
      return retain(1);
    }

    @Override
    public Session retain(int increment) {
      count.retain(increment);
      return this;
    }

    @Override
    public Session touch() {
      return this;
    }

    @Override
    public Session touch(Object hint) {
      return this;
    }

    @Override
    public boolean release() {
      return release(1);
    }

    @Override
    public boolean release(int decrement) {
      return count.release(decrement);
    }
  }

  static void greet(Session session) {
    if (!Boolean.getBoolean("fixed")) {
      session.retain(); // suspect
    }
  }

  public static void main(String[] args) {
    Session session = new Session();
    greet(session);
    session.release();
  }
}
