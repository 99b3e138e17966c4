package dev.refscope.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.code.Names;
import dev.refscope.site.Action;
import dev.refscope.site.Steps;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class HooksTest {
  @Test
  void theStepsThatHooksTakeByNumberAreTheRightOnes() {
    assertThat(Op.RETAIN_STEP).isEqualTo(Steps.id(Action.RETAIN, 1));
    assertThat(Op.RELEASE_STEP + 2).isEqualTo(Steps.id(Action.RELEASE, 3));
    assertThat(Op.DEATH_STEP).isEqualTo(Steps.id(Action.DEATH, 1));
  }

  /** The boot loader can resolve no class of the agent's but these, which are renamed. */
  @ParameterizedTest
  @FieldSource("dev.refscope.hooks.Bridge#COPIED")
  void whatIsCopiedIntoTheJdkCallsNothingOfTheAgent(String name) throws IOException {
    ClassNode type = new ClassNode();
    new ClassReader("dev.refscope.hooks." + name).accept(type, 0);
    Set<String> owners = new TreeSet<>();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call) {
          owners.add(call.owner);
        } else if (instruction instanceof FieldInsnNode field) {
          owners.add(field.owner);
        }
      }
    }
    assertThat(owners)
        .filteredOn(owner -> !Names.isJdk(owner))
        .isNotEmpty()
        .isSubsetOf(Bridge.COPIED.stream().map(each -> "dev/refscope/hooks/" + each).toList());
  }

  @Test
  void aWordKeepsItsPartsApart() {
    long word = Word.withPrevious(Word.of(Word.STATE_MASK - 1, 77, 123), 41);

    long moved = Word.withThread(Word.withState(word, 7), 78);

    assertThat(Word.state(moved)).isEqualTo(7);
    assertThat(Word.previous(moved)).isEqualTo(41);
    assertThat(Word.isOnThread(moved, 78)).isTrue();
    assertThat(Word.isOnThread(moved, 77)).isFalse();
    assertThat(Word.haveSameStamp(moved, word)).isTrue();
    assertThat(Word.haveSameStamp(moved, Word.of(7, 78, 124))).isFalse();
  }
}
