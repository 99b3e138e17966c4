// No code releases on the path at all: the callback at the end of a stream just reads the buffer.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.stream.IntStream;

public class ConsumerNeverReleases {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static ByteBuf load(int id) {
    return ByteBufAllocator.DEFAULT.directBuffer().writeInt(id);
  }

  static int parse(ByteBuf record) { // suspect
    return record.readInt();
  }

  static int parseAndRelease(ByteBuf record) {
    try {
      return record.readInt();
    } finally {
      record.release();
    }
  }

  public static void main(String[] args) {
    System.out.println(
        IntStream.range(0, 5)
            .mapToObj(ConsumerNeverReleases::load)
            .mapToInt(FIXED ? ConsumerNeverReleases::parseAndRelease : ConsumerNeverReleases::parse)
            .sum());
  }
}
