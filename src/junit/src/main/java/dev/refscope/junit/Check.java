package dev.refscope.junit;

import dev.refscope.junit.LeakCheck.Mode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.extension.TestInstances;

/**
 * The check of a test, a class or the run. It waits in the context's store, because closing that is
 * the last thing that can fail a test: after {@code @AutoClose} and every other extension.
 */
@SuppressWarnings("deprecation") // Users can turn off the closing of a plain AutoCloseable.
final class Check implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(Check.class);

  private final Agent agent;
  private final ExtensionContext context;
  private final @Nullable Check parent;
  private final Object scope;
  private volatile boolean begun;
  private volatile boolean isAround;
  private boolean closed;

  private Check(Agent agent, ExtensionContext context, @Nullable Check parent, Object scope) {
    this.agent = agent;
    this.context = context;
    this.parent = parent;
    this.scope = scope;
  }

  /** The check of a node that the current thread runs, made with those around it if need be. */
  static Check of(Agent agent, ExtensionContext context, boolean isTest) {
    return of(agent, context, isTest, true);
  }

  private static Check of(Agent agent, ExtensionContext context, boolean isTest, boolean here) {
    ExtensionContext.Store store = context.getStore(NAMESPACE);
    String id = context.getUniqueId();
    Check known = store.get(id, Check.class);
    if (known != null) {
      return known;
    }
    Optional<ExtensionContext> outer = context.getParent();
    Check parent = outer.map(each -> of(agent, each, false, false)).orElse(null);
    Nodes.Node node =
        new Nodes.Node(
            id,
            outer.map(ExtensionContext::getUniqueId).orElse(""),
            context.getDisplayName(),
            isTest,
            context.getTestMethod().orElse(null));
    return store.getOrComputeIfAbsent(
        id, key -> new Check(agent, context, parent, Nodes.open(agent, node, here)), Check.class);
  }

  /** Until this, the node is not checked: a disabled test gets an instance, and no tear-down. */
  void begin(Mode mode) {
    agent.setMode(scope, mode.name());
    begun = mode != Mode.OFF;
    for (Check outer = parent; begun && outer != null; outer = outer.parent) {
      outer.isAround = true;
    }
  }

  /** Has the node's objects count as checked, for now. */
  void prepare(Mode mode) {
    agent.setMode(scope, mode.name());
  }

  /** Runs the test's method, perhaps on another thread than the rest, as {@code @Timeout} may. */
  static void proceed(Invocation<Void> method, ExtensionContext context) throws Throwable {
    Check check = context.getStore(NAMESPACE).get(context.getUniqueId(), Check.class);
    if (check == null) {
      method.proceed();
      return;
    }
    check.agent.enter(check.scope);
    try {
      method.proceed();
    } finally {
      check.agent.leave(check.scope);
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      // A template or a dynamic container leaves its share to the class, and saves a collection.
      if (begun
          || (isAround && (parent == null || context.getElement().orElse(null) instanceof Class))) {
        judge();
      } else if (!isAround) {
        agent.setMode(scope, Mode.OFF.name());
      }
    } finally {
      Nodes.close(agent, context.getUniqueId());
    }
  }

  private void judge() {
    List<Object> fixtures = new ArrayList<>();
    for (Check each = this; each != null; each = each.parent) {
      for (Class<?> type = each.context.getTestClass().orElse(null);
          type != null;
          type = type.getSuperclass()) {
        fixtures.add(type);
      }
      fixtures.addAll(each.equals(this) ? List.of() : each.instances());
    }
    List<Object> instances = new ArrayList<>(instances());
    instances.removeIf(instance -> fixtures.stream().anyMatch(shared -> isSame(shared, instance)));
    List<Object> framework = parent == null ? List.of() : List.of(parent.context);
    List<Finding> failures = new ArrayList<>();
    for (Map<String, String> fields : agent.check(scope, instances, fixtures, framework)) {
      if (Mode.FAIL.name().equals(fields.get("mode"))) {
        failures.add(Finding.read(fields));
      } else {
        System.err.println("refscope: report only: " + scope + ": " + Finding.read(fields));
      }
    }
    if (parent == null) {
      summarize();
    }
    if (!failures.isEmpty()) {
      throw new LeakError(failures);
    }
  }

  private List<Object> instances() {
    return context.getTestInstances().map(TestInstances::getAllInstances).orElse(List.of());
  }

  @SuppressWarnings("ReferenceEquality") // A test class may have an equals of its own.
  private static boolean isSame(Object one, Object other) {
    return one == other;
  }

  private void summarize() {
    try {
      agent.summarize();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
