package dev.refscope.junit;

import java.util.List;
import java.util.Optional;

/** Checks a piece of code, in any test framework. It needs nothing of JUnit. */
public final class Leaks {
  /** Code to check, whose exception reaches the caller as it is. */
  @FunctionalInterface
  public interface Code<E extends Throwable> {
    void run() throws E;
  }

  private Leaks() {}

  /**
   * Runs the code.
   *
   * @throws LeakError if it has a finding
   */
  public static <E extends Throwable> void assertNone(Code<E> code) throws E {
    List<Finding> findings = find(code);
    if (!findings.isEmpty()) {
      throw new LeakError(findings);
    }
  }

  /**
   * Runs the code and returns its findings, which then do not fail the test around it. If the code
   * throws, they are attached to its exception.
   */
  public static <E extends Throwable> List<Finding> find(Code<E> code) throws E {
    Agent agent =
        Connection.require(new Settings(name -> Optional.ofNullable(System.getProperty(name))));
    Object scope = agent.open(agent.current(), "Leaks.find", true, null);
    try {
      agent.setMode(scope, LeakCheck.Mode.FAIL.name());
      agent.enter(scope);
      try {
        code.run();
      } catch (Throwable thrown) {
        List<Finding> findings = findings(agent, scope);
        if (!findings.isEmpty()) {
          thrown.addSuppressed(new LeakError(findings));
        }
        throw thrown;
      }
      return findings(agent, scope);
    } finally {
      // What is lost later is the affair of the test around it.
      agent.setMode(scope, null);
      agent.close(scope);
    }
  }

  private static List<Finding> findings(Agent agent, Object scope) {
    return agent.find(scope).stream().map(Finding::read).toList();
  }
}
