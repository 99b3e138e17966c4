package bench.programs;

import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.LongAdder;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.matcher.ElementMatchers;
import org.jspecify.annotations.Nullable;

/** The yardstick for start-up: Byte Buddy's usual agent, matching the counted types. */
public final class StockAgent {
  /** Public because the advice is inlined into other packages. */
  public static final LongAdder CALLS = new LongAdder();

  private StockAgent() {}

  public static void premain(@Nullable String options, Instrumentation jvm) {
    new AgentBuilder.Default()
        .type(
            ElementMatchers.hasSuperType(ElementMatchers.named("io.netty.util.ReferenceCounted"))
                .or(
                    ElementMatchers.isAnnotatedWith(
                        ElementMatchers.named("dev.refscope.RefCounted"))))
        .transform(
            (type, description, loader, module, domain) ->
                type.visit(
                    Advice.to(StockAgent.class)
                        .on(ElementMatchers.namedOneOf("retain", "release"))))
        .installOn(jvm);
    Runtime.getRuntime().addShutdownHook(new Thread(StockAgent::failIfIdle));
  }

  @Advice.OnMethodEnter
  static void count() {
    CALLS.increment();
  }

  private static void failIfIdle() {
    if (CALLS.sum() == 0) {
      System.err.println("The stock agent saw no retain or release");
      Runtime.getRuntime().halt(1);
    }
  }
}
