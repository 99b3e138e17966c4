package dev.refscope.it.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Scanner;
import jdk.jfr.Name;
import org.junit.jupiter.api.Test;

class HarnessIT {
  static final class Echo {
    @Name("refscope.Statistics")
    static final class Statistics extends jdk.jfr.Event {
      long tracked = 7;
    }

    public static void main(String[] args) {
      System.out.println("Java " + Runtime.version().feature() + " ready");
      System.err.println(new Scanner(System.in).nextLine());
      new Statistics().commit();
    }
  }

  @OnEachJdk
  void talksToAForkAndReadsItsRecording(Jdk jdk) {
    Jvm jvm = Jvm.on(jdk).recorded();
    try (Fork fork = jvm.start(Program.of(Echo.class))) {
      assertThat(fork.awaitOutput("Java (\\d+) ready").group(1)).isEqualTo("" + jdk.feature());
      assertThatThrownBy(() -> fork.awaitExit(Duration.ZERO)).hasMessageContaining("did not end");
      fork.send("hello");
      assertThat(fork.awaitExit().succeeded().err()).contains("hello");
    }
    assertThat(jvm.events().tracked()).isEqualTo(7);
  }

  @Test
  void resolvesIndirectDependencies() {
    assertThat(Libraries.classPath(List.of("io.netty:netty-buffer:4.1.141.Final")))
        .map(jar -> jar.getFileName().toString())
        .containsExactly("netty-buffer-4.1.141.Final.jar", "netty-common-4.1.141.Final.jar");
  }
}
