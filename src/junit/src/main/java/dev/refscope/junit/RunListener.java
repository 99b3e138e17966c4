package dev.refscope.junit;

import dev.refscope.junit.LeakCheck.Mode;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Loads the agent before the first test, if any test asks for it. It then tells the agent of the
 * tests that are not checked, so that their objects are not taken for those of a test that is.
 */
public final class RunListener implements TestExecutionListener {
  private volatile @Nullable TestPlan plan;

  /** JUnit finds and makes it. */
  public RunListener() {}

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    this.plan = plan;
    Settings settings = new Settings(plan.getConfigurationParameters()::get);
    if (plan.containsTests()
        && (settings.coversEveryTest()
            || plan.countTestIdentifiers(RunListener::asksForCheck) > 0)) {
      try {
        Connection.require(settings).expectFirstTest();
      } catch (RuntimeException expected) {
        // A listener cannot fail a test. The extension will meet this again, and can.
      }
    }
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    Agent agent = Connection.ifMade();
    if (agent != null) {
      open(agent, node, true);
    }
  }

  /** Its containers may have started before an assertion loaded the agent. */
  private void open(Agent agent, TestIdentifier node, boolean here) {
    String parentId = node.getParentId().orElse("");
    TestPlan current = plan;
    if (current != null && !Nodes.isOpen(parentId)) {
      current.getParent(node).ifPresent(parent -> open(agent, parent, false));
    }
    Method method = element(node).orElse(null) instanceof Method own ? own : null;
    Nodes.open(
        agent,
        new Nodes.Node(node.getUniqueId(), parentId, node.getDisplayName(), node.isTest(), method),
        here);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    Agent agent = Connection.ifMade();
    if (agent != null) {
      Nodes.close(agent, node.getUniqueId());
    }
  }

  private static boolean asksForCheck(TestIdentifier node) {
    return element(node).flatMap(Modes::on).filter(mode -> mode != Mode.OFF).isPresent();
  }

  private static Optional<AnnotatedElement> element(TestIdentifier node) {
    try {
      return node.getSource()
          .map(
              source ->
                  source instanceof MethodSource method
                      ? method.getJavaMethod()
                      : source instanceof ClassSource type ? type.getJavaClass() : null);
    } catch (RuntimeException | LinkageError anotherEnginesName) {
      return Optional.empty();
    }
  }
}
