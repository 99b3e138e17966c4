// A room writes one frame to every member. That works until a second member joins.
// libraries: netty
// expect: OverRelease or UseAfterRelease
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;

public class BroadcastOneCount {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  static class Room {
    final List<EmbeddedChannel> members = new ArrayList<>();

    void join() {
      members.add(new EmbeddedChannel(new WebSocket13FrameEncoder(false)));
    }

    void broadcast(TextWebSocketFrame frame) { // suspect
      for (Channel member : members) {
        member.writeAndFlush(frame).addListener(Room::report);
      }
    }

    static void report(Future<?> written) {
      if (written instanceof ChannelFuture future && future.cause() != null) {
        System.out.println(future.cause());
      }
    }
  }

  static final class SharingRoom extends Room {
    @Override
    void broadcast(TextWebSocketFrame frame) {
      for (Channel member : members) {
        member.writeAndFlush(frame.retainedDuplicate()).addListener(Room::report);
      }
      frame.release();
    }
  }

  public static void main(String[] args) {
    Room room = FIXED ? new SharingRoom() : new Room();
    room.join();
    for (int line = 0; line < 6; line++) {
      if (line == 5) {
        room.join();
      }
      room.broadcast(
          new TextWebSocketFrame(ByteBufUtil.writeUtf8(ByteBufAllocator.DEFAULT, "line " + line)));
    }
    room.members.forEach(EmbeddedChannel::finishAndReleaseAll);
  }
}
