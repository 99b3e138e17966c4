package dev.refscope.cli;

import dev.refscope.report.Report;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. An {@link IllegalArgumentException} anywhere below is a line for the user. */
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
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  static final int CLEAN = 0;
  static final int FOUND = 1;
  static final int ERROR = 2;

  private Main() {}

  public static void main(String[] arguments) {
    int status;
    try {
      CommandLine commands =
          new CommandLine(new Main())
              .setExpandAtFiles(false)
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setParameterExceptionHandler((e, all) -> misused(e))
              .setExecutionExceptionHandler((e, command, parsed) -> failed(e));
      if (arguments.length == 0) {
        commands.usage(System.err);
      }
      status = arguments.length == 0 ? ERROR : commands.execute(arguments);
    } catch (RuntimeException | Error e) {
      // The JVM's own status for an uncaught error would read as a finding.
      status = failed(e);
    }
    System.exit(status);
  }

  static int status(Report report) {
    return report.certainFindings() > 0 ? FOUND : CLEAN;
  }

  static void requireModule(String name) {
    if (ModuleLayer.boot().findModule(name).isEmpty()) {
      throw new IllegalArgumentException(
          "this command needs a Java runtime with the module " + name + ", such as a JDK");
    }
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
    return ERROR;
  }

  static int failed(Throwable thrown) {
    Throwable e =
        thrown instanceof ExecutionException
            ? Objects.requireNonNullElse(thrown.getCause(), thrown)
            : thrown;
    Terminal.progress(e instanceof IllegalArgumentException ? "" + e.getMessage() : "failed: " + e);
    return ERROR;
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
