// Empty frames are filtered out of a batch, and nothing releases them.
// libraries: netty
// expect: Leak
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayList;
import java.util.List;

public class RejectedByAStreamFilter {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static List<ByteBuf> withContent(List<ByteBuf> frames) { // suspect
    return frames.stream().filter(frame -> frame.readableBytes() > 0).toList();
  }

  static List<ByteBuf> withContentOnly(List<ByteBuf> frames) {
    return frames.stream().filter(frame -> frame.isReadable() || !frame.release()).toList();
  }

  public static void main(String[] args) {
    for (int batch = 0; batch < 30; batch++) {
      List<ByteBuf> frames = new ArrayList<>();
      for (int size = 0; size < 4; size++) {
        frames.add(ByteBufAllocator.DEFAULT.directBuffer().writeZero(size));
      }
      for (ByteBuf frame : FIXED ? withContentOnly(frames) : withContent(frames)) {
        frame.release();
      }
    }
  }
}
