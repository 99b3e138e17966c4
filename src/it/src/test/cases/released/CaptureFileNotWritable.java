// The packet capture handler keeps an inbound message when it cannot write the head of its file.
// source: netty/netty the changes from 4.1.128 to 4.1.141
// release: io.netty:netty-handler:4.1.128.Final
// mended: 4.1.141.Final
// options: app=io.netty.handler
// expect: Leak
//   suspect: PcapWriteHandler\.channelRead\(
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelPipelineException;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.pcap.PcapWriteHandler;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;

public class CaptureFileNotWritable {
  public static void main(String[] args) throws IOException {
    OutputStream file = OutputStream.nullOutputStream();
    file.close();
    EmbeddedChannel channel = new EmbeddedChannel();
    InetSocketAddress server = new InetSocketAddress("127.0.0.1", 8080);
    InetSocketAddress client = new InetSocketAddress("127.0.0.1", 40000);
    channel
        .pipeline()
        .addLast(PcapWriteHandler.builder().forceTcpChannel(server, client, true).build(file));
    try {
      channel.writeInbound(ByteBufUtil.writeAscii(channel.alloc(), "ping"));
    } catch (Exception e) {
      System.out.println("not captured: " + e);
    }
    try {
      channel.finishAndReleaseAll();
    } catch (ChannelPipelineException e) {
      System.out.println("capture not closed: " + e.getCause());
    }
  }
}
