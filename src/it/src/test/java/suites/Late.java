package suites;

import dev.refscope.junit.LeakCheck;
import io.netty.buffer.ByteBuf;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import workload.Page;

/** Each first test has a bug that shows only during the innocent test after it. */
@LeakCheck
@TestMethodOrder(MethodOrderer.MethodName.class)
class Late {
  private static final List<Page> KEPT = new ArrayList<>();
  private static final CompletableFuture<Void> GO = new CompletableFuture<>();
  private static Future<?> task;

  @Test
  void a1KeepsAPage() {
    KEPT.add(new Page(8));
  }

  @Test
  void a2ClearsTheList() {
    KEPT.clear();
    System.gc();
  }

  @Test
  void b1LeavesATask() {
    task =
        Shared.LOOP.submit(
            () -> {
              GO.join();
              Shared.serveAndLeak();
              ByteBuf buffer = Shared.buffer();
              buffer.release();
              ReferenceCountUtil.safeRelease(buffer);
            });
  }

  @Test
  void b2LetsItRun() throws Exception {
    GO.complete(null);
    task.get();
  }
}
