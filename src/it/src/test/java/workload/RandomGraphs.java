package workload;

import dev.refscope.RefCounted;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Builds seeded random ownership graphs, drops them, and has the agent scan after each. For each it
 * prints what a brute-force model expects: leaks, members of cycles, and consequences.
 */
public final class RandomGraphs {
  @RefCounted
  private static final class Node {
    private final List<Node> children = new ArrayList<>();
    private Node partner;
    private Runnable onDone;

    /** A plain reference, which owns nothing. */
    private Node neighbour;

    private int count = 1;

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        children.forEach(Node::release);
        children.clear();
        setPartner(null);
        finish();
      }
    }

    void adopt(Node child) {
      child.retain();
      children.add(child);
    }

    void setPartner(Node other) {
      if (other != null) {
        other.retain();
      }
      Node old = partner;
      partner = other;
      if (old != null) {
        old.release();
      }
    }

    void waitFor(Node other) {
      other.retain();
      onDone = () -> other.release();
    }

    void finish() {
      Runnable callback = onDone;
      onDone = null;
      if (callback != null) {
        callback.run();
      }
    }
  }

  private final Random random;
  private final Node[] nodes;

  /** The counts that the program itself holds on each node. */
  private final int[] held;

  /** Which node each node's callback has a count on. */
  private final int[] awaited;

  private RandomGraphs(long seed) {
    random = new Random(seed);
    nodes = new Node[1 + random.nextInt(9)];
    held = new int[nodes.length];
    awaited = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = new Node();
      held[i] = 1;
    }
  }

  public static void main(String[] args) throws Exception {
    MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
    ObjectName agent = new ObjectName("dev.refscope:type=Agent");
    while (!beans.isRegistered(agent)) {
      Thread.sleep(20);
    }
    for (int seed = 0; seed < Integer.parseInt(args[0]); seed++) {
      String expected = new RandomGraphs(seed).play();
      beans.invoke(agent, "scan", null, null);
      System.out.println("expect " + expected + " by scan " + beans.getAttribute(agent, "Scans"));
    }
  }

  private String play() {
    for (int moves = random.nextInt(4 * nodes.length); moves > 0; moves--) {
      int one = random.nextInt(nodes.length);
      int other = random.nextInt(nodes.length);
      if (held[one] > 0 && held[other] > 0) {
        move(one, other);
      }
    }
    for (int i = 0; i < nodes.length; i++) {
      while (held[i] > 0 && random.nextInt(8) > 0) {
        held[i]--;
        nodes[i].release();
      }
    }
    return model();
  }

  private void move(int one, int other) {
    Node node = nodes[one];
    switch (random.nextInt(9)) {
      case 0, 1 -> node.adopt(nodes[other]);
      case 2 -> node.setPartner(nodes[other]);
      case 3 -> {
        node.finish();
        node.waitFor(nodes[other]);
        awaited[one] = other;
      }
      case 4 -> node.neighbour = nodes[other];
      case 5 -> {
        node.retain();
        held[one]++;
      }
      case 6 -> {
        node.release();
        held[one]--;
      }
      case 7 -> node.setPartner(null);
      default -> node.finish();
    }
  }

  private String model() {
    int leaks = 0;
    int inCycles = 0;
    int consequences = 0;
    for (int i = 0; i < nodes.length; i++) {
      if (nodes[i].count > 0 && reaches(i, nodes[i], new HashSet<>())) {
        inCycles++;
      } else if (held[i] > 0) {
        leaks++;
      } else if (nodes[i].count > 0) {
        consequences++;
      }
    }
    return leaks + " " + inCycles + " " + consequences;
  }

  private boolean reaches(int from, Node goal, Set<Integer> seen) {
    for (int to = 0; to < nodes.length; to++) {
      Node owner = nodes[from];
      boolean owns =
          owner.children.contains(nodes[to])
              || owner.partner == nodes[to]
              || (owner.onDone != null && awaited[from] == to);
      if (owns && (nodes[to] == goal || (seen.add(to) && reaches(to, goal, seen)))) {
        return true;
      }
    }
    return false;
  }
}
