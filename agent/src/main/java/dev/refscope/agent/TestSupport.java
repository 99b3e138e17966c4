package dev.refscope.agent;

import dev.refscope.finding.Finding;
import dev.refscope.report.FindingText;
import dev.refscope.report.Words;
import dev.refscope.scope.Charge;
import dev.refscope.scope.Frameworks;
import dev.refscope.scope.Mode;
import dev.refscope.scope.Scope;
import dev.refscope.scope.Scopes;
import dev.refscope.scope.Surroundings;
import dev.refscope.suppress.Suppressions;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What refscope-junit calls, by reflection. That library cannot see the agent's classes, so only
 * the JDK's types cross, and a scope is an object that it hands back.
 */
public final class TestSupport {
  private static final int MAX_OWNERS = 100;

  private final Agent agent;
  private final Scopes scopes;
  private final TestSummary summary;

  TestSupport(Agent agent, Frameworks frameworks) {
    this.agent = agent;
    scopes = agent.engine().scopes(frameworks);
    summary = new TestSummary(agent);
  }

  public void expectFirstTest() {
    scopes.expectFirstTest();
  }

  /** Takes the value of option {@code suppress}. */
  public void suppress(String files) {
    agent
        .suppressions()
        .add(Suppressions.read(Options.parse("suppress=" + files, Path.of("")).suppress));
  }

  /** Starts the recording, and has the summary written to this folder. */
  public void record(Path folder) throws IOException {
    summary.start(folder);
  }

  public void summarize() throws IOException {
    summary.write();
  }

  public Object open(
      @Nullable Object parent, String name, boolean isTest, @Nullable Method method) {
    return scopes.open((Scope) parent, name, isTest, method);
  }

  public void enter(Object scope) {
    scopes.enter((Scope) scope);
  }

  public void leave(Object scope) {
    scopes.leave((Scope) scope);
  }

  public @Nullable Object current() {
    return scopes.current();
  }

  /** Takes the name of a mode, or null for that of the scope's parent. */
  public void setMode(Object scope, @Nullable String mode) {
    ((Scope) scope).setMode(mode == null ? null : Mode.valueOf(mode));
  }

  public void close(Object scope) {
    scopes.close((Scope) scope);
  }

  /** The findings of a part of the run, which the summary gets too. */
  public List<Map<String, String>> check(
      Object scope, List<Object> instances, List<Object> fixtures, List<Object> framework) {
    Scope own = (Scope) scope;
    List<Charge> charges =
        charges(own, new Surroundings(instances, fixtures, framework), !own.isTest());
    summary.add(own, charges);
    return describe(own, charges);
  }

  /** The findings of a piece of code, which are its caller's to deal with. */
  public List<Map<String, String>> find(Object scope) {
    Surroundings nothing = new Surroundings(List.of(), List.of(), List.of());
    return describe((Scope) scope, charges((Scope) scope, nothing, true));
  }

  private List<Charge> charges(Scope scope, Surroundings around, boolean last) {
    if (agent.isDetached()) {
      throw new IllegalStateException("the agent was detached, so nothing can be checked");
    }
    return scopes.check(scope, around, last).stream()
        .filter(charge -> charge.mode() != Mode.OFF)
        .filter(charge -> !agent.suppressions().suppresses(charge.finding()))
        .toList();
  }

  private static List<Map<String, String>> describe(Scope scope, List<Charge> charges) {
    List<Map<String, String>> described = new ArrayList<>();
    for (Charge charge : charges) {
      Finding finding = charge.finding();
      List<String> lines = new ArrayList<>(List.of(FindingText.headline(finding)));
      lines.addAll(circumstances(scope, charge));
      lines.addAll(FindingText.SHORT.details(finding));
      described.add(
          Map.of(
              "mode", charge.mode().name(),
              "kind", finding.kind().name(),
              "fingerprint", finding.fingerprint(),
              "objectClass", finding.objectClass(),
              "objects", Long.toString(finding.objects()),
              "suspect", finding.blame().suspect(),
              "text", String.join(System.lineSeparator(), lines)));
    }
    return described;
  }

  /** Why this scope is the one to hear of it, where that is not obvious. */
  static List<String> circumstances(Scope scope, Charge charge) {
    List<String> lines = new ArrayList<>();
    List<Scope> owners = charge.owners();
    if (charge.abandoned()) {
      lines.add("  not released, and kept only by a field of the test instance or by a mock");
    }
    if (!owners.equals(List.of(scope))) {
      lines.add(
          charge.ambiguous()
              ? "  from a shared thread, while these ran; run them one at a time to find which:"
              : "  showed only after the end of the test that made it:");
      owners.stream()
          .map(owner -> "    " + Words.printable(owner.toString()))
          .sorted()
          .limit(MAX_OWNERS)
          .forEach(lines::add);
      if (owners.size() > MAX_OWNERS) {
        lines.add("    ... and " + Words.count(owners.size() - MAX_OWNERS, "other"));
      }
    }
    return lines;
  }
}
