package bench.programs;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;

/** Leaks one buffer from each of a given number of classes, to make a recording to report on. */
public final class ManyLeaks {
  private ManyLeaks() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    for (int i = Integer.parseInt(args[0]); i > 0; i--) {
      new ByteBuddy()
          .redefine(Leaker.class)
          .name("bench.programs.Leaker" + i)
          .make()
          .load(
              ManyLeaks.class.getClassLoader(),
              ClassLoadingStrategy.UsingLookup.of(MethodHandles.lookup()))
          .getLoaded()
          .getMethod("leak")
          .invoke(null);
    }
    Conversation.exit();
  }
}
