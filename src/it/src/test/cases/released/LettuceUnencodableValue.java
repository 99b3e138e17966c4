// The temporary buffer for a command's value is lost when the codec cannot encode that value.
// source: redis/lettuce issue 930
// release: io.lettuce:lettuce-core:5.1.2.RELEASE
// mended: 5.2.0.RELEASE
// libraries: io.netty:netty-handler:4.1.43.Final io.netty:netty-transport:4.1.43.Final
// libraries: io.netty:netty-common:4.1.43.Final
// expect: Leak
//   suspect: CommandArgs\$(Key|Value)Argument\.encode\(
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandEncoder;
import io.lettuce.core.protocol.CommandType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.List;

public class LettuceUnencodableValue {
  static final class AsciiOnly extends StringCodec {
    @Override
    public void encodeValue(String value, ByteBuf target) {
      if (value.chars().anyMatch(c -> c > 127)) {
        throw new IllegalArgumentException("not ASCII");
      }
      super.encodeValue(value, target);
    }
  }

  public static void main(String[] args) {
    AsciiOnly codec = new AsciiOnly();
    UnpooledByteBufAllocator direct = new UnpooledByteBufAllocator(true);
    EmbeddedChannel channel = new EmbeddedChannel(new CommandEncoder());
    channel.config().setAllocator(direct);
    for (String city : List.of("Bern", "Z\u00fcrich")) {
      CommandArgs<String, String> set = new CommandArgs<>(codec).addKey("city").addValue(city);
      channel.writeOutbound(new Command<>(CommandType.SET, new StatusOutput<>(codec), set));
    }
    channel.finishAndReleaseAll();
    System.out.println("still allocated: " + direct.metric().usedDirectMemory());
  }
}
