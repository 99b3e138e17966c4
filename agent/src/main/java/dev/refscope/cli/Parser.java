package dev.refscope.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The grammar of the command line, its help and its complaints. */
@Command(
    name = "refscope",
    description = "Finds reference-count bugs in a running JVM and names the line to fix.",
    subcommands = {
      ListCommand.class,
      AttachCommand.class,
      StatusCommand.class,
      ScanCommand.class,
      WatchCommand.class,
      DetachCommand.class,
      ReportCommand.class,
      CommandLine.HelpCommand.class
    },
    footer = {
      "",
      "Exit status: 0 for clean, 1 for a certain finding, 2 for an error.",
      "To track from the start: java -javaagent:refscope-agent.jar[=OPTIONS] ..."
    },
    mixinStandardHelpOptions = true,
    versionProvider = Parser.Version.class,
    scope = ScopeType.INHERIT)
final class Parser {
  private Parser() {}

  /** Runs the command that the arguments name, and returns the exit status. */
  static int execute(String[] arguments) {
    // Each of these converters loads a part of the JDK.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    CommandLine commands =
        new CommandLine(new Parser())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((e, all) -> misused(e))
            .setExecutionExceptionHandler((e, command, parsed) -> failed(e));
    if (arguments.length == 0) {
      commands.usage(System.err);
      return Main.ERROR;
    }
    return commands.execute(arguments);
  }

  private static int misused(ParameterException e) {
    List<String> nearest =
        e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
    String command = e.getCommandLine().getCommandSpec().qualifiedName();
    Terminal.progress(
        e.getMessage()
            + (nearest.isEmpty() ? "" : "; did you mean '" + nearest.get(0) + "'?")
            + " (see "
            + command
            + " --help)");
    return Main.ERROR;
  }

  private static int failed(Exception e) {
    return Main.failed(e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      Package launcher =
          ClassLoader.getSystemClassLoader().getDefinedPackage("dev.refscope.launch");
      return new String[] {
        "refscope " + (launcher == null ? "(unpackaged)" : launcher.getImplementationVersion())
      };
    }
  }
}
