package bench.runner;

import bench.programs.LargeApplication;
import bench.programs.LiveObjects;
import bench.programs.ManyLeaks;
import java.io.IOException;
import java.nio.file.Path;

/** The wall time of the agent's commands, on a small input and a large one. */
final class CommandTimes {
  private final Table table = new Table("Commands", "Command", "Input", "ms");
  private final Plan plan;
  private final AgentCommand command;

  private CommandTimes(Plan plan) {
    this.plan = plan;
    this.command = new AgentCommand(plan);
  }

  static void measure(Plan plan) throws IOException {
    CommandTimes times = new CommandTimes(plan);
    times.attach("one buffer", LiveObjects.class, 1, 0);
    try (Fork calibration = new Fork(plan, Variant.NONE)) {
      times.attach(
          ClassList.SIZE + " classes", LargeApplication.class, ClassList.write(calibration));
    }
    times.scan(1000);
    times.scan(1_000_000);
    times.report(1);
    times.report(1000);
    times.table.print();
  }

  private void attach(String input, Class<?> main, Object... arguments) throws IOException {
    try (Fork fork = new Fork(plan, Variant.LATE);
        Program program = start(fork, main, arguments)) {
      program.awaitPause();
      table.add("attach", input, Table.number(command.attach(program.pid(), Fork.AGENT_OPTIONS)));
      program.finish();
    }
  }

  private void scan(int objects) throws IOException {
    try (Fork fork = new Fork(plan, Variant.AGENT);
        Program program = start(fork, LiveObjects.class, objects, 0)) {
      program.awaitPause();
      program.resume();
      program.awaitPause();
      repeat("live objects: " + objects, "scan", Long.toString(program.pid()));
      program.finish();
    }
  }

  private void report(int leaks) throws IOException {
    try (Fork fork = new Fork(plan, Variant.AGENT);
        Program program = start(fork, ManyLeaks.class, leaks)) {
      program.finish();
      Path recording = fork.recordings().get(0);
      long findings =
          Fork.events(recording, "Leak").stream()
              .map(leak -> leak.getString("fingerprint"))
              .distinct()
              .count();
      repeat("findings: " + findings, "report", recording.toString());
    }
  }

  private void repeat(String input, String name, String argument) throws IOException {
    Samples<String> millis = new Samples<>();
    for (int round = 0; round < plan.rounds; round++) {
      millis.add(name, command.run(name, argument));
    }
    table.add(name, input, millis.describe(name));
  }

  private static Program start(Fork fork, Class<?> main, Object... arguments) throws IOException {
    return new Program(fork, fork.jvmArguments(Fork.AGENT_OPTIONS), main, arguments);
  }
}
