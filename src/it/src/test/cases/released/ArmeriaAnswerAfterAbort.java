// Closing an aborted response writer with a whole response throws, and loses its content.
// source: line/armeria pull 2359
// release: com.linecorp.armeria:armeria:0.97.0
// mended: 0.98.0
// expect: Leak
//   suspect: HttpResponseWriter\.(close|respond)\(
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpResponseWriter;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.unsafe.ByteBufHttpData;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;

public class ArmeriaAnswerAfterAbort {
  static void answer(HttpResponseWriter writer) {
    ByteBuf text = ByteBufUtil.writeAscii(PooledByteBufAllocator.DEFAULT, "too late");
    try {
      writer.close(
          AggregatedHttpResponse.of(
              HttpStatus.OK, MediaType.PLAIN_TEXT_UTF_8, new ByteBufHttpData(text, true)));
    } catch (RuntimeException e) {
      System.out.println("nobody listens: " + e);
    }
    System.out.println("count: " + text.refCnt());
  }

  public static void main(String[] args) {
    HttpResponseWriter writer = HttpResponse.streaming();
    writer.abort();
    answer(writer);
  }
}
