package dev.refscope.agent;

import dev.refscope.report.Report;
import dev.refscope.report.ReportText;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** The agent's face in JMX. Load this class only where the module java.management is present. */
final class AgentBean implements AgentMXBean {
  private final Agent agent;
  private @Nullable ObjectName registered;
  private boolean settled;

  AgentBean(Agent agent) {
    this.agent = agent;
  }

  /**
   * Registers once someone else has started JMX. Starting it also starts java.util.logging, and
   * would take the choice of a log manager away from the application.
   */
  synchronized void registerIfWanted() {
    if (settled || MBeanServerFactory.findMBeanServer(null).isEmpty()) {
      return;
    }
    settled = true;
    try {
      ObjectName name = new ObjectName("dev.refscope:type=Agent");
      ManagementFactory.getPlatformMBeanServer().registerMBean(this, name);
      registered = name;
    } catch (JMException | RuntimeException e) {
      agent.notice("the MXBean is not available: " + e);
    }
  }

  synchronized void unregister() {
    settled = true;
    try {
      if (registered != null) {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(registered);
      }
    } catch (JMException expected) {
      // Someone else has removed it.
    }
  }

  @Override
  public long getTracked() {
    return agent.statistics().tracked();
  }

  @Override
  public long getLive() {
    return agent.statistics().live();
  }

  @Override
  public long getLiveBytes() {
    return agent.statistics().liveBytes();
  }

  @Override
  public long getDropped() {
    return agent.statistics().dropped();
  }

  @Override
  public long getScans() {
    return agent.statistics().scans();
  }

  @Override
  public long getCollections() {
    return agent.statistics().collections();
  }

  @Override
  public long getScanMillis() {
    return agent.statistics().scanTime().toMillis();
  }

  @Override
  public long getFindings() {
    return agent.report().certainFindings();
  }

  @Override
  public long getWarnings() {
    Report report = agent.report();
    return report.entries().size() - report.certainFindings();
  }

  @Override
  public String report() {
    return new ReportText(false).render(agent.report());
  }

  @Override
  public String scan() {
    agent.engine().settle();
    return report();
  }
}
