// Asking an MQTT message for its count goes through an access check on the payload, which throws
// once the payload is freed.
// source: netty/netty pull 14509
// release: io.netty:netty-codec-mqtt:4.1.115.Final
// mended: 4.1.116.Final
// options: app=io.netty.handler
// misblamed: the counts balance, and the fix drops a check
// expect: UseAfterRelease
//   suspect: MqttPublishMessage\.content\(
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.mqtt.MqttEncoder;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.util.IllegalReferenceCountException;

public class PublishCountAfterWrite {
  public static void main(String[] args) {
    EmbeddedChannel channel = new EmbeddedChannel(MqttEncoder.INSTANCE);
    MqttFixedHeader header =
        new MqttFixedHeader(MqttMessageType.PUBLISH, false, MqttQoS.AT_MOST_ONCE, false, 0);
    MqttPublishMessage message =
        new MqttPublishMessage(
            header,
            new MqttPublishVariableHeader("room/temperature", 0),
            ByteBufUtil.writeAscii(channel.alloc(), "21.5"));
    channel.writeOutbound(message);
    try {
      System.out.println("count after the write: " + message.refCnt());
    } catch (IllegalReferenceCountException e) {
      System.out.println("the count cannot be read");
    }
    channel.finishAndReleaseAll();
  }
}
