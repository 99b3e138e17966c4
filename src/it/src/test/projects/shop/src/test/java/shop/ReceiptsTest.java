package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;

import dev.refscope.junit.LeakCheck;
import io.netty.buffer.AbstractReferenceCountedByteBuf;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.Collections;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.InjectMocks;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;

@LeakCheck
@ExtendWith(MockitoExtension.class)
@TestMethodOrder(MethodOrderer.MethodName.class)
class ReceiptsTest {
  @Mock private Printer printer;
  @InjectMocks private Receipts receipts;

  @Test
  void printsAnOrder() {
    assertTrue(receipts.send(2));
    verify(printer).print(any());
  }

  /** Leaks the very object that the mock of the test before has recorded, in its next life. */
  @Test
  void rejectsAnEmptyOrder() {
    assertFalse(receipts.send(0));
  }

  @Test
  void mocksAndSpiesOnBuffers() throws IOException {
    ByteBuf mocked = mock(AbstractReferenceCountedByteBuf.class);
    mocked.release();
    ByteBuf spied = spy(Unpooled.directBuffer(4));
    assertTrue(spied.release());
    verify(spied).release();

    ClassLoader loader = getClass().getClassLoader();
    assertNull(loader.getResource("com/google/gson/Gson.class"));
    assertEquals(1, Collections.list(loader.getResources("net/bytebuddy/ByteBuddy.class")).size());
    String junit = Test.class.getPackage().getImplementationVersion();
    System.out.println("Java " + Runtime.version().feature() + ", JUnit " + junit);
  }
}
