package dev.refscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.refscope.report.Report;
import dev.refscope.report.ReportHtml;
import dev.refscope.report.ReportJson;
import dev.refscope.report.ReportText;
import dev.refscope.report.Totals;
import dev.refscope.report.WholeFile;
import dev.refscope.suppress.Suppressions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a report goes, in what form, and without which findings. */
final class Output {
  enum Format {
    TEXT,
    JSON,
    HTML
  }

  @Option(
      names = {"-f", "--format"},
      paramLabel = "text|json|html",
      description = "Default: text, unless the output's name ends in .json or .html.")
  @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write here instead of to stdout.")
  @Nullable Path file;

  @Option(
      names = "--suppress",
      paramLabel = "FILE",
      description = "Leave out the findings that this file lists. May be repeated.")
  List<Path> suppress = new ArrayList<>();

  /** Checks the options before the costly part, then writes the report and returns the status. */
  int write(List<Path> inputs, Supplier<Report> source) {
    Suppressions suppressions = Suppressions.read(suppress);
    Supplier<Report> shown =
        () -> source.get().without(suppressions::suppresses, suppressions::unused);
    return Main.status(file == null ? print(shown.get()) : save(file, inputs, shown));
  }

  private Report print(Report report) {
    if (format == null || format == Format.TEXT) {
      Terminal.print(Terminal.text().render(report));
    } else {
      Terminal.print(render(report, format), UTF_8);
    }
    return report;
  }

  private Report save(Path target, List<Path> inputs, Supplier<Report> source) {
    try {
      for (Path input : Stream.concat(inputs.stream(), suppress.stream()).toList()) {
        if (Files.exists(target) && Files.exists(input) && Files.isSameFile(input, target)) {
          throw new IOException("it is also an input");
        }
      }
      new WholeFile(target).close();
      Report report = source.get();
      try (WholeFile whole = new WholeFile(target)) {
        String text = render(report, format == null ? byName(target) : format);
        Files.write(whole.draft(), text.getBytes(UTF_8));
        whole.commit();
      }
      Totals.lines(report).forEach(Terminal::progress);
      Terminal.progress("wrote " + target);
      return report;
    } catch (IOException e) {
      throw new IllegalArgumentException(WholeFile.cannotWrite(target, e), e);
    }
  }

  private static Format byName(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".html") || name.endsWith(".htm")) {
      return Format.HTML;
    }
    return name.endsWith(".json") ? Format.JSON : Format.TEXT;
  }

  private static String render(Report report, Format format) {
    return switch (format) {
      case TEXT -> new ReportText(false).render(report);
      case JSON -> ReportJson.write(report).pretty();
      case HTML -> ReportHtml.render(report);
    };
  }
}
