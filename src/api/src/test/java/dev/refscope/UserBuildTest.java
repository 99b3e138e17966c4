package dev.refscope;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's program needs nothing but this library, on the class path or the module path. */
class UserBuildTest {
  private static final String PROGRAM =
      """
      package shop;

      import dev.refscope.Block;
      import dev.refscope.ByRef;
      import dev.refscope.RefBase;
      import dev.refscope.Sp;

      public class Main {
        static final class Item extends RefBase {}

        public static void main(String[] args) {
          Sp<Item> item = Sp.of(new Item());
          ByRef<Item> cell = ByRef.of(item.get());
          Block<Runnable> block = Block.copy(() -> System.out.print(item.get().strongCount()));
          item.set(null);
          cell.close();
          block.get().run();
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void compilesWithoutWarningsOnTheClassPath() throws Exception {
    assertThat(compile("-cp")).isEmpty();
    assertThat(run("-cp", "shop.Main")).isEqualTo("1");
  }

  @Test
  void aClosedModuleIsToldWhatToOpenAndThenWorks() throws Exception {
    String opens = "opens shop to dev.refscope;";
    assertThat(runModule("")).contains(opens, "--add-opens app/shop=dev.refscope");
    assertThat(runModule(opens)).isEqualTo("1");
  }

  private String runModule(String directive) throws Exception {
    Path descriptor = folder.resolve("module-info.java");
    Files.writeString(descriptor, "module app { requires dev.refscope; " + directive + " }");
    assertThat(compile("-p", descriptor.toString())).isEmpty();
    return run("-p", "--module=app/shop.Main");
  }

  private String compile(String pathOption, String... more) throws Exception {
    Path source = Files.writeString(folder.resolve("Main.java"), PROGRAM);
    List<String> arguments = new ArrayList<>(List.of(more));
    arguments.addAll(List.of("-Xlint:all", pathOption, library(), "-d", classes(), "" + source));
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments.toArray(String[]::new));
    return messages.toString();
  }

  private String run(String pathOption, String main) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String path = library() + File.pathSeparator + classes();
    ProcessBuilder builder = new ProcessBuilder(java, pathOption, path, main);
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    return new String(builder.redirectErrorStream(true).start().getInputStream().readAllBytes());
  }

  private String classes() {
    return folder.resolve("classes").toString();
  }

  private static String library() throws Exception {
    return Path.of(Sp.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
