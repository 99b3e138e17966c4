package dev.refscope.cli;

import dev.refscope.agent.Reply;
import dev.refscope.agent.Request;
import dev.refscope.finding.Statistics;
import dev.refscope.report.FindingText;
import dev.refscope.report.Report;
import dev.refscope.report.Totals;
import dev.refscope.report.Words;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Show what is tracked and known so far, without a pause.")
final class StatusCommand extends TargetCommand {
  @Override
  int run(Target target) {
    Reply reply = target.ask(Request.of(Request.Command.STATUS));
    Report report = reply.report();
    Statistics statistics = report.runs().get(0).statistics();
    List<String> lines = new ArrayList<>();
    lines.add(
        "running in JVM "
            + target.pid()
            + " with "
            + (reply.options().isEmpty() ? "no options" : reply.options())
            + "; "
            + Words.count(statistics.scans(), "scan")
            + " and "
            + Words.count(statistics.collections(), "collection")
            + " so far");
    lines.addAll(reply.notices());
    report.findings().forEach(finding -> lines.add(FindingText.oneLine(finding)));
    lines.addAll(Totals.lines(report));
    Terminal.print(lines.stream().map(Words::printable).toList());
    return Main.status(report);
  }
}
