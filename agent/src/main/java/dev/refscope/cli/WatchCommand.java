package dev.refscope.cli;

import dev.refscope.agent.Reply;
import dev.refscope.agent.Reply.Phase;
import dev.refscope.agent.Request;
import dev.refscope.finding.Finding;
import dev.refscope.report.Totals;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;

@Command(
    name = "watch",
    description = "Print findings as they come, until Ctrl-C. Attaches for that time if need be.")
final class WatchCommand extends StartingCommand {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int PATIENCE_SECONDS = 30;

  private final Set<String> printed = new HashSet<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private volatile boolean interrupted;
  private int noticesSaid;

  @Override
  int run(Target target) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::finishThenHalt));
    int result;
    try (Exchange exchange = target.open()) {
      Reply last = watch(target, exchange);
      print(last);
      Terminal.print(Totals.lines(last.report()));
      result = Main.status(last.report());
    } catch (IOException | RuntimeException e) {
      result = Main.failed(e);
    }
    status.complete(result);
    return result;
  }

  /** Lets the watch end in order, and replaces the status that a signal would give. */
  private void finishThenHalt() {
    interrupted = true;
    int result = status.completeOnTimeout(Main.ERROR, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    Runtime.getRuntime().halt(result);
  }

  private Reply watch(Target target, Exchange exchange) throws IOException {
    Reply first = exchange.send(target.start(Request.Command.WATCH, options));
    sayStarted(target, first);
    noticesSaid = first.notices().size();
    Terminal.progress("watching; Ctrl-C ends");
    Reply latest = first;
    boolean ended = false;
    try {
      while (!interrupted && !ended) {
        print(latest);
        LockSupport.parkNanos(POLL.toNanos());
        // Asked before the poll, so that the last words of a JVM are not missed.
        boolean alive = target.isAlive();
        latest = exchange.poll().orElse(latest);
        ended = !alive || latest.phase() == Phase.ENDED;
      }
    } finally {
      if (ended) {
        Terminal.progress("the agent was detached, or its JVM has ended");
      } else {
        latest = leave(target, exchange, first.phase() == Phase.STARTED);
      }
    }
    return latest;
  }

  private static Reply leave(Target target, Exchange exchange, boolean detach) {
    Request.Command command = detach ? Request.Command.DETACH : Request.Command.STATUS;
    Reply last = target.ask(new Request(command, "", "", exchange.inside().toString()));
    Terminal.progress((detach ? "detached from JVM " : "the agent stays in JVM ") + target.pid());
    return last;
  }

  private void print(Reply reply) {
    reply.notices().stream().skip(noticesSaid).forEach(Terminal::progress);
    noticesSaid = Math.max(noticesSaid, reply.notices().size());
    for (Finding finding : reply.report().findings()) {
      if (printed.add(finding.fingerprint() + finding.certain())) {
        Terminal.print(Terminal.text().finding(finding, ""));
      }
    }
  }
}
