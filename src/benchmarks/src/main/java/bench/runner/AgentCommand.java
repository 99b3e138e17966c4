package bench.runner;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The agent's command line. */
record AgentCommand(String java, String jar) {

  AgentCommand(Plan plan) {
    this(plan.java(), plan.agent.toString());
  }

  double attach(long pid, String options) throws IOException {
    return run("attach", Long.toString(pid), options);
  }

  /** Runs a command and returns the milliseconds that it took. */
  double run(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(java, "-jar", jar));
    command.addAll(List.of(arguments));
    long start = System.nanoTime();
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    int status = process.onExit().join().exitValue();
    boolean foundBugs = status == 1 && arguments[0].equals("report");
    if (status != 0 && !foundBugs) {
      throw new IOException(String.join(" ", command) + " failed:\n" + output);
    }
    return (System.nanoTime() - start) / 1e6;
  }
}
