package dev.refscope.it.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Outcome;
import dev.refscope.it.harness.Program;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import workload.EveryHook;

/** Runs a program under copies of the agent in which one method throws or hangs. */
class InjectedFaultsIT {
  @ParameterizedTest
  @CsvSource({
    "profile/Catalog, describe, java/lang/IllegalStateException",
    "weave/Advisor, advise, java/lang/NoClassDefFoundError",
    "weave/SpotFinder, find, java/lang/AssertionError",
    "ledger/ShapeBuilder, fill, java/lang/IllegalStateException",
    "ledger/Ledger, takeSlowly, java/lang/AssertionError",
    "ledger/Counting, end, java/lang/NullPointerException",
    "ledger/Pools, pushed, java/lang/IllegalStateException",
    "scan/Inspector, look, java/lang/IllegalStateException",
    "blame/Judge, leak, java/lang/StackOverflowError",
    "agent/Agent, found, java/lang/IllegalStateException",
    "jfr/Flight, found, java/lang/IllegalStateException"
  })
  void theProgramRunsOnAndTheAgentSaysOnceWhatFailed(String type, String method, String thrown)
      throws IOException {
    Jvm jvm = Jvm.on(Jdk.current());
    Path jar = Files.copy(Build.agentJar(), jvm.folder().resolve("broken.jar"));
    replaceMethod(jar, type, method, throwing(thrown));

    Outcome outcome =
        jvm.flags("-javaagent:" + jar + "=interval=50ms,jfr=own.jfr")
            .run(Program.of(EveryHook.class))
            .succeeded();
    Files.delete(jar);

    assertThat(outcome.out().lines()).containsExactly("freed 199 of 200");
    assertThat(outcome.err().lines().filter(line -> line.contains(thrown.replace('/', '.'))))
        .singleElement()
        .asString()
        .startsWith("refscope: ");
    assertThat(outcome.err())
        .as("a fault of the agent's must not turn into a false alarm")
        .doesNotContainPattern("(?m)^refscope: (over|use|pool|leak: (?!1 x))");
  }

  @Test
  void aScanThatNeverEndsDoesNotKeepTheJvmFromExiting() throws IOException {
    Jvm jvm = Jvm.on(Jdk.current());
    Path jar = Files.copy(Build.agentJar(), jvm.folder().resolve("stuck.jar"));
    InsnList sleep = new InsnList();
    sleep.add(new LdcInsnNode(Long.MAX_VALUE));
    sleep.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "java/lang/Thread", "sleep", "(J)V"));
    sleep.add(throwing("java/lang/AssertionError"));
    replaceMethod(jar, "blame/Judge", "leak", sleep);

    Outcome outcome =
        jvm.flags("-javaagent:" + jar + "=jfr=own.jfr")
            .run(Program.of(EveryHook.class))
            .succeeded();
    Files.delete(jar);

    assertThat(outcome.out().lines()).containsExactly("freed 199 of 200");
    assertThat(outcome.err()).containsOnlyOnce("refscope: the scan at exit did not end");
  }

  private static InsnList throwing(String thrown) {
    InsnList code = new InsnList();
    code.add(new TypeInsnNode(Opcodes.NEW, thrown));
    code.add(new InsnNode(Opcodes.DUP));
    code.add(new MethodInsnNode(Opcodes.INVOKESPECIAL, thrown, "<init>", "()V"));
    code.add(new InsnNode(Opcodes.ATHROW));
    return code;
  }

  private static void replaceMethod(Path jar, String type, String name, InsnList code)
      throws IOException {
    try (FileSystem files = FileSystems.newFileSystem(jar)) {
      Path file = files.getPath("META-INF/refscope/dev/refscope/" + type + ".class");
      ClassNode node = new ClassNode();
      new ClassReader(Files.readAllBytes(file)).accept(node, 0);
      MethodNode method =
          node.methods.stream().filter(each -> each.name.equals(name)).findFirst().orElseThrow();
      method.instructions.clear();
      method.tryCatchBlocks.clear();
      method.localVariables = null;
      method.instructions.add(code);
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      node.accept(writer);
      Files.write(file, writer.toByteArray());
    }
  }
}
