package suites;

import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fifty tests of the same code that all run at once. The property "leaker" picks the bad one. */
@LeakCheck
class Fifty {
  private static final CyclicBarrier ALL = new CyclicBarrier(50);

  static IntStream numbers() {
    return IntStream.rangeClosed(1, 50);
  }

  @ParameterizedTest
  @MethodSource("numbers")
  void test(int number) throws Exception {
    ByteBuf own = Shared.buffer();
    ALL.await(2, TimeUnit.MINUTES);
    Shared.LOOP.submit(Shared::serve).sync();
    if (number == Integer.getInteger("leaker")) {
      Shared.serveAndLeak();
    }
    // Some objects outlive their tests for a moment, and some tests outlive the leak's proof.
    Thread.sleep(number % 5 * 20);
    Shared.LOOP.schedule(() -> own.release(), number % 3 * 20, TimeUnit.MILLISECONDS);
  }
}
