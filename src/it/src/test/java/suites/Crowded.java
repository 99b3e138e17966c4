package suites;

import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import workload.Page;

/** Eight tests that all run at once, and leak on other threads. */
@LeakCheck
class Crowded {
  private static final CyclicBarrier ALL = new CyclicBarrier(8);

  private static final CyclicBarrier BOTH = new CyclicBarrier(2);

  @BeforeEach
  @AfterEach
  void meet() throws Exception {
    ALL.await(2, TimeUnit.MINUTES);
  }

  private static void leakAPage() {
    new Page(8).size();
  }

  @Test
  void innocent() throws InterruptedException {
    Shared.LOOP.submit(Shared::serve).sync();
  }

  @Test
  void inItsLambda() throws InterruptedException {
    Shared.LOOP.submit(() -> leakAPage()).sync();
  }

  @Test
  void inItsAnonymousClass() throws InterruptedException {
    Runnable task =
        new Runnable() {
          @Override
          public void run() {
            leakAPage();
          }
        };
    Shared.LOOP.submit(task).sync();
  }

  @Test
  void dropsAReply() throws Exception {
    ByteBuf reply = Shared.LOOP.submit(Shared::buffer).get();
    reply.capacity();
  }

  @Test
  void onItsOwnThread() throws InterruptedException {
    Thread thread = new Thread(Crowded::leakAPage);
    thread.start();
    thread.join();
  }

  @RepeatedTest(2)
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void underATimeout(RepetitionInfo info) throws Exception {
    BOTH.await();
    if (info.getCurrentRepetition() == 2) {
      leakAPage();
    }
    BOTH.await();
  }

  @Test
  void withoutATrace() throws InterruptedException {
    Shared.LOOP.submit(Shared::serveAndLeak).sync();
  }
}
