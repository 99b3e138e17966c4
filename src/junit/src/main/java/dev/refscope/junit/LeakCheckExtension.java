package dev.refscope.junit;

import dev.refscope.junit.LeakCheck.Mode;
import java.io.IOException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;

/** The extension behind {@link LeakCheck}, which JUnit's automatic registration finds too. */
public final class LeakCheckExtension
    implements TestInstancePreConstructCallback,
        BeforeAllCallback,
        BeforeEachCallback,
        InvocationInterceptor {

  /** JUnit finds and makes it. */
  public LeakCheckExtension() {}

  /** What the field initializers of a per-method instance make is its test's. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public void preConstructTestInstance(TestInstanceFactoryContext factory, ExtensionContext context)
      throws IOException {
    Mode mode = mode(context);
    Check check = check(context, mode, context.getTestMethod().isPresent());
    if (check != null) {
      check.prepare(mode);
    }
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    begin(context, false);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    begin(context, true);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    Check.proceed(invocation, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    Check.proceed(invocation, context);
  }

  /** A dynamic test has no callbacks. */
  @Override
  public void interceptDynamicTest(
      Invocation<Void> invocation, DynamicTestInvocationContext test, ExtensionContext context)
      throws Throwable {
    Check check = begin(context, true);
    try (check) {
      invocation.proceed();
    }
  }

  private static @Nullable Check begin(ExtensionContext context, boolean isTest)
      throws IOException {
    Mode mode = mode(context);
    Check check = check(context, mode, isTest);
    if (check != null) {
      check.begin(mode);
    }
    return check;
  }

  /** None where the test has opted out and no other has needed the agent. */
  private static @Nullable Check check(ExtensionContext context, Mode mode, boolean isTest)
      throws IOException {
    Agent agent = Connection.ifMade();
    if (mode != Mode.OFF) {
      Settings settings = new Settings(context::getConfigurationParameter);
      agent = Connection.require(settings);
      if (context.getTestClass().isPresent()) {
        agent.record(settings.output(context.getRequiredTestClass()));
      }
    }
    return agent == null ? null : Check.of(agent, context, isTest);
  }

  private static Mode mode(ExtensionContext context) {
    Mode mode = Modes.of(context);
    return mode == Mode.DEFAULT ? new Settings(context::getConfigurationParameter).mode() : mode;
  }
}
