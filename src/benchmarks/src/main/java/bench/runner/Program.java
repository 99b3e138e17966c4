package bench.runner;

import bench.programs.Conversation;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A running program from {@code bench.programs}: the runner's side of the {@link Conversation}. */
final class Program implements AutoCloseable {
  private final Fork fork;
  private final Process process;

  Program(Fork fork, List<String> jvmArguments, Class<?> main, Object... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(fork.plan.java()));
    command.addAll(jvmArguments);
    command.addAll(List.of("-cp", Plan.BENCHMARKS_JAR.toString(), main.getName()));
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    this.fork = fork;
    this.process = new ProcessBuilder(command).redirectError(fork.log().toFile()).start();
  }

  long pid() {
    return process.pid();
  }

  /** Waits for the program's next pause, and returns the number that it gives there. */
  long awaitPause() throws IOException {
    BufferedReader output = process.inputReader();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(Conversation.PREFIX)) {
        return Long.parseLong(line.substring(Conversation.PREFIX.length()));
      }
    }
    throw fork.failure("the program ended early");
  }

  void resume() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  void attachIfLate(String agentOptions) throws IOException {
    if (fork.variant == Variant.LATE) {
      new AgentCommand(fork.plan).attach(pid(), agentOptions);
    }
  }

  /** Lets the program run to its end, and checks that it did its work. */
  void finish() throws IOException {
    process.getOutputStream().close();
    process.inputReader().transferTo(Writer.nullWriter());
    if (process.onExit().join().exitValue() != 0) {
      throw fork.failure("the program failed");
    }
    fork.requireTracking();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
