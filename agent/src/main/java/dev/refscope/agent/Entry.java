package dev.refscope.agent;

import dev.refscope.agent.Reply.Phase;
import dev.refscope.agent.Request.Command;
import dev.refscope.scope.Frameworks;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the launcher enters the isolated loader, one thread at a time. Both entries return whether
 * an agent runs afterwards.
 */
public final class Entry {
  private static final int ERROR_STATUS = 2;
  private static final Console CONSOLE = Console.standardError();

  private static @Nullable Agent agent;

  private Entry() {}

  /** Exits on a bad option, since an exception from here makes the JVM abort with a crash dump. */
  public static boolean premain(String options, Instrumentation jvm) {
    try {
      startOnce(options, jvm, false);
    } catch (IllegalArgumentException e) {
      CONSOLE.say(String.valueOf(e.getMessage()));
      System.exit(ERROR_STATUS);
    } catch (RuntimeException | LinkageError e) {
      CONSOLE.say("failed to start, so nothing is tracked: " + e);
    }
    return agent != null;
  }

  /** Serves the command line, or starts with plain options for any other tool that attaches. */
  public static boolean agentmain(String argument, Instrumentation jvm) {
    if (argument.startsWith("@")) {
      serve(Path.of(argument.substring(argument.indexOf('\n') + 1)), jvm);
    } else {
      startOnce(argument, jvm, true);
    }
    if (agent == null && Runtime.version().feature() == 17) {
      RecordCaches.displace(CONSOLE);
    }
    return agent != null;
  }

  /** For refscope-junit, while an agent runs. It passes the parts of {@link Frameworks}. */
  public static TestSupport testSupport(List<String> runners, List<String> recorders) {
    return Objects.requireNonNull(agent).testSupport(new Frameworks(runners, recorders));
  }

  private static void startOnce(String text, Instrumentation jvm, boolean late) {
    Options options = Options.parse(text, Path.of(""));
    if (agent == null) {
      agent = Agent.start(options, jvm, late, CONSOLE);
    } else {
      CONSOLE.say("already running with its first options; the second start changes nothing");
    }
  }

  private static void serve(Path folder, Instrumentation jvm) {
    try {
      List<String> reply;
      try {
        reply = answer(Request.read(Mailbox.request(folder).take()), folder, jvm).write();
      } catch (IllegalArgumentException e) {
        reply = Reply.error(String.valueOf(e.getMessage()));
      } catch (RuntimeException | LinkageError | VirtualMachineError e) {
        reply = Reply.error("the agent failed: " + e);
      }
      Mailbox.reply(folder).put(reply);
    } catch (IOException e) {
      CONSOLE.say("cannot answer the command line: " + e);
    }
  }

  private static Reply answer(Request request, Path folder, Instrumentation jvm) {
    Command command = request.command();
    Options options = Options.parse(request.options(), Path.of(request.base()));
    Phase phase = agent == null ? Phase.STARTED : Phase.RUNNING;
    if (agent == null && command != Command.ATTACH && command != Command.WATCH) {
      throw new IllegalArgumentException("the agent is not running in this JVM; attach it first");
    }
    Agent current = agent == null ? Agent.start(options, jvm, true, CONSOLE) : agent;
    agent = current;
    current.watches().remove(Path.of(request.endsWatch()));
    switch (command) {
      case ATTACH -> {
        return current.replyWith(phase, Reply.NO_REPORT);
      }
      case WATCH -> current.watches().add(folder);
      case SCAN -> current.engine().settle();
      case DETACH -> {
        Reply last = current.stop();
        agent = null;
        return last;
      }
      default -> {}
    }
    return current.reply(phase);
  }
}
