// A helper does the releasing, so only the annotations say which fields own a count.
// expect: RetainCycle
//   leaked: true
//   cycle: members
//   cycle: owner
import dev.refscope.RefCounted;
import dev.refscope.Strong;
import dev.refscope.Unowned;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class StrongFieldsThroughAMap {
  static final boolean FIXED = Boolean.getBoolean("fixed");

  @RefCounted
  static class Node {
    static int open;
    private int count = 1;

    Node() {
      open++;
    }

    void retain() {
      count++;
    }

    void release() {
      if (--count == 0) {
        open--;
        owned().forEach(Node::release);
      }
    }

    Collection<Node> owned() {
      return List.of();
    }
  }

  static final class Group extends Node {
    @Strong private final Map<String, Node> members = new HashMap<>();

    @Override
    Collection<Node> owned() {
      return members.values();
    }
  }

  static final class Member extends Node {
    @Strong private final Group owner;

    Member(Group owner) { // suspect
      owner.retain();
      this.owner = owner;
    }

    @Override
    Collection<Node> owned() {
      return List.of(owner);
    }
  }

  static final class Guest extends Node {
    @Unowned private final Group owner;

    Guest(Group owner) {
      this.owner = owner;
    }
  }

  static void meet() {
    Group group = new Group();
    group.members.put("ada", new Guest(group));
    group.members.put("bo", FIXED ? new Guest(group) : new Member(group));
    group.release();
  }

  public static void main(String[] args) {
    meet();
    meet();
    System.out.println(Node.open + " still open");
  }
}
