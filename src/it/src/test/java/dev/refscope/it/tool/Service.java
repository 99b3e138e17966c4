package dev.refscope.it.tool;

import dev.refscope.it.harness.Fork;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.Program;
import java.util.Scanner;
import java.util.UUID;
import workload.OneLeak;

/** A program to attach to. It leaks ten objects for each line of input, and echoes the line. */
final class Service {
  public static void main(String[] args) {
    new OneLeak().run();
    System.out.println("ready");
    for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
      String line = input.nextLine();
      new OneLeak().run();
      System.out.println(line);
    }
  }

  static Fork start(Jvm jvm) {
    return ready(jvm.start(Program.of(Service.class)));
  }

  static Fork ready(Fork fork) {
    fork.awaitOutput("^ready");
    return fork;
  }

  static void leak(Fork service) {
    String token = UUID.randomUUID().toString();
    service.send(token);
    service.awaitOutput(token);
  }
}
