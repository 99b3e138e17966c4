package bench.runner;

import bench.programs.ExitRecording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/** Runs inside a JMH fork, between iterations: attaches the agent, and records its totals. */
public final class ForkSteps implements InternalProfiler {
  /** The system property that names an agent jar to attach after the first iteration. */
  static final String ATTACH = "bench.attach";

  private int finished;

  @Override
  public String getDescription() {
    return "Attaches Refscope and records what it tracked";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    finished++;
    String jar = System.getProperty(ATTACH);
    try {
      if (finished == 1 && jar != null) {
        new AgentCommand(benchmark.getJvm(), jar)
            .attach(ProcessHandle.current().pid(), Fork.AGENT_OPTIONS);
      }
      if (finished == benchmark.getWarmup().getCount() + benchmark.getMeasurement().getCount()) {
        ExitRecording.start();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of();
  }
}
