package dev.refscope.junit;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The agent's scope for each running node of the test plan, by unique id. The listener and the
 * extension share them, and whichever meets a node first opens it.
 */
final class Nodes {
  private static final Map<String, Object> SCOPES = new ConcurrentHashMap<>();

  /**
   * A test or a container.
   *
   * @param parentId empty for an engine
   */
  record Node(
      String id, String parentId, String displayName, boolean isTest, @Nullable Method method) {

    /** Build tools show a test by its method, and IDEs by its display name. */
    String name() {
      boolean ownsMethod = id.matches(".*/\\[(method|test-template|test-factory):[^/]*");
      return method == null || !ownsMethod || displayName.startsWith(method.getName())
          ? displayName
          : displayName + " (" + method.getName() + ")";
    }
  }

  private Nodes() {}

  /**
   * The node's scope, opened now if need be.
   *
   * @param here whether the current thread is the one that runs the node
   */
  static Object open(Agent agent, Node node, boolean here) {
    return SCOPES.computeIfAbsent(
        node.id,
        id -> {
          Object scope =
              agent.open(SCOPES.get(node.parentId), node.name(), node.isTest, node.method);
          if (here) {
            agent.enter(scope);
          }
          return scope;
        });
  }

  static boolean isOpen(String id) {
    return SCOPES.containsKey(id);
  }

  static void close(Agent agent, String id) {
    Object scope = SCOPES.remove(id);
    if (scope != null) {
      agent.close(scope);
    }
  }
}
