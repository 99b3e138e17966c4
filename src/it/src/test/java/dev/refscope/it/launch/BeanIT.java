package dev.refscope.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Jvm;
import dev.refscope.it.harness.OnEachJdk;
import dev.refscope.it.harness.Program;
import java.lang.management.ManagementFactory;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import workload.OneLeak;

class BeanIT {
  static final class Client {
    public static void main(String[] args) throws Exception {
      new OneLeak().run();
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      ObjectName name = new ObjectName("dev.refscope:type=Agent");
      while (!server.isRegistered(name)) {
        Thread.sleep(20);
      }
      System.out.println(server.invoke(name, "scan", null, null));
      System.out.println(
          server.getAttributes(name, new String[] {"Tracked", "Findings", "Warnings"}));
    }
  }

  @OnEachJdk
  void appearsOnceJmxIsInUseAndScans(Jdk jdk) {
    assertThat(Jvm.on(jdk).agent("interval=100ms").run(Program.of(Client.class)).succeeded().out())
        .contains("leak: 10 x Page", "OneLeak.store", "Tracked = 101, Findings = 1, Warnings = 0");
  }
}
