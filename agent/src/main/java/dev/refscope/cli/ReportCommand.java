package dev.refscope.cli;

import dev.refscope.jfr.Recordings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Merge the findings in flight recordings.")
final class ReportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "Recordings of one or more JVMs.")
  List<Path> files = new ArrayList<>();

  @Mixin Output output = new Output();

  @Override
  public Integer call() {
    Main.requireModule("jdk.jfr");
    return output.write(files, () -> Recordings.read(files));
  }
}
