package suites;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.refscope.AutoreleasePool;
import dev.refscope.junit.LeakCheck;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workload.Page;

/** The kinds of test. Wherever there are several, the second leaks. */
@LeakCheck
class Shapes {
  private Page outerField;

  private static void work(int number) {
    Page page = new Page(8);
    if (number == 2) {
      return; // suspect
    }
    page.release();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 2})
  void parameterized(int number) {
    work(number);
  }

  @RepeatedTest(3)
  void repeated(RepetitionInfo info) {
    work(info.getCurrentRepetition());
  }

  @TestFactory
  Stream<DynamicNode> dynamic() {
    Page shared = new Page(8);
    Stream<DynamicNode> tests = Stream.of(1, 2, 3).map(n -> dynamicTest("n" + n, () -> work(n)));
    return Stream.<DynamicNode>of(dynamicContainer("all", tests)).onClose(shared::release);
  }

  @Test
  void leavesAPoolOpen() {
    AutoreleasePool.push(); // suspect
  }

  @Nested
  class Inner {
    @Test
    void leavesAnOuterField() {
      outerField = new Page(8); // suspect
    }

    @Test
    void passes() {
      work(1);
    }
  }

  @Nested
  class Initializer {
    private final Page page = new Page(8); // suspect

    @Test
    void neverReleasesIt() {}
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class PerClass {
    private Page fixture;

    @AfterAll
    void close() {
      fixture.release();
    }

    @Test
    void makesTheFixture() {
      fixture = new Page(8);
    }

    @Test
    void leaks() {
      work(2);
    }
  }

  @Nested
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class ForgottenFixture {
    private Page fixture;

    @BeforeAll
    void open() {
      fixture = new Page(8); // suspect
    }

    @Test
    void passes() {}
  }
}
