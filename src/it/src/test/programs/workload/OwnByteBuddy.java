package workload;

import dev.refscope.RefCounted;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.matcher.ElementMatchers;

/** Uses its own Byte Buddy to subclass a counted class, and to rewrite it while it is in use. */
public final class OwnByteBuddy {
  private static int advised;

  public static void main(String[] args) throws Exception {
    System.out.println(ByteBuddy.class.getProtectionDomain().getCodeSource().getLocation());
    System.out.println(
        System.getProperties().stringPropertyNames().stream()
            .filter(name -> name.contains("bytebuddy"))
            .toList());
    Ticket early = new Ticket();
    new AgentBuilder.Default()
        .disableClassFormatChanges()
        .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
        .with(AgentBuilder.RedefinitionStrategy.Listener.ErrorEscalating.FAIL_FAST)
        .type(ElementMatchers.is(Ticket.class))
        .transform(
            (type, description, loader, module, domain) ->
                type.visit(Advice.to(OwnByteBuddy.class).on(ElementMatchers.named("release"))))
        .installOn(ByteBuddyAgent.getInstrumentation());
    early.release();
    Class<? extends Ticket> subclass =
        new ByteBuddy()
            .subclass(Ticket.class)
            .make()
            .load(Ticket.class.getClassLoader())
            .getLoaded();
    subclass.getConstructor().newInstance().release();
    forget();
    System.out.println("advised " + advised);
  }

  private static void forget() {
    new Ticket().retain();
  }

  @Advice.OnMethodEnter
  static void onRelease() {
    advised++;
  }

  @RefCounted
  public static class Ticket {
    private int count = 1;

    public void retain() {
      count++;
    }

    public void release() {
      count--;
    }
  }
}
