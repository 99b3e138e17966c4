package suites;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.refscope.junit.Finding;
import dev.refscope.junit.LeakCheck;
import dev.refscope.junit.LeakError;
import dev.refscope.junit.Leaks;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import workload.Page;

/** Bugs that an assertion has taken do not fail the test around it. */
@LeakCheck
class Asserting {

  @Test
  void findsALeak() {
    Page outside = new Page(8);
    List<Finding> findings =
        Leaks.find(() -> Shared.LOOP.submit(Shared::serveAndLeak).syncUninterruptibly());
    outside.release();
    assertEquals(List.of(Finding.Kind.LEAK), findings.stream().map(Finding::kind).toList());
    assertEquals(1, findings.get(0).objects());
    assertTrue(findings.get(0).suspect().startsWith("suites.Shared.serveAndLeak(Shared.java:"));
  }

  @Test
  void findsAnOverReleaseOfAnOlderObject() {
    Page page = new Page(8);
    page.release();
    List<Finding> findings =
        Leaks.find(() -> assertThrows(IllegalStateException.class, page::release));
    assertEquals(List.of(Finding.Kind.OVER_RELEASE), findings.stream().map(Finding::kind).toList());
  }

  @Test
  void expectsNone() {
    Leaks.assertNone(Shared::serve);
    assertThrows(LeakError.class, () -> Leaks.assertNone(Shared::serveAndLeak));
  }

  @Test
  void keepsTheCodesException() {
    IOException thrown =
        assertThrows(
            IOException.class,
            () ->
                Leaks.assertNone(
                    () -> {
                      Shared.serveAndLeak();
                      throw new IOException();
                    }));
    assertEquals(LeakError.class, thrown.getSuppressed()[0].getClass());
  }
}
