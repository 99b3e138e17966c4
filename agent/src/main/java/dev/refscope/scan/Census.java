package dev.refscope.scan;

import dev.refscope.finding.CensusRow;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Shape;
import dev.refscope.ledger.Trail;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The living objects at one scan, in groups that share a class and a trail. */
final class Census {
  /** Lives that share a class and a trail. */
  static final class Group {
    final Life example;
    long objects;
    long bytes;

    /** Those that no other object owns and that have been through a scan before. */
    long survivors;

    /** The age of the oldest of those. */
    int oldest;

    /** Whether any of those is new, or has been used since the last scan. */
    boolean inUse;

    Group(Life example) {
      this.example = example;
    }
  }

  private record Key(Shape shape, Trail trail) {}

  private static final int MAX_ROWS = 100;

  private final Map<Key, Group> groups = new LinkedHashMap<>();
  private final List<Life> owners = new ArrayList<>();
  private final List<Life> crowded = new ArrayList<>();
  private long objects;
  private long bytes;
  private long survivors;

  Census(List<Life> lives) {
    Components.number(lives);
    BitSet owned = new BitSet(lives.size());
    for (Life life : lives) {
      if (life.edges().length > 0) {
        owners.add(life);
        for (Life.Edge edge : life.edges()) {
          int index = Components.indexIn(lives, edge.target());
          if (index >= 0) {
            owned.set(index);
          }
        }
      }
    }
    Group group = null;
    for (int index = 0; index < lives.size(); index++) {
      Life life = lives.get(index);
      if (!life.isExempt() && !life.trail().isFaulted()) {
        // Neighbours are mostly of one group.
        if (group == null
            || !group.example.shape().equals(life.shape())
            || !group.example.trail().equals(life.trail())) {
          group =
              groups.computeIfAbsent(
                  new Key(life.shape(), life.trail()), unused -> new Group(life));
        }
        add(group, life, owned.get(index) || life.cause() != null);
      }
    }
  }

  private void add(Group group, Life life, boolean owned) {
    group.objects++;
    group.bytes += life.bytes();
    objects += life.shape().isHandle() ? 0 : 1;
    bytes += life.bytes();
    survivors += life.age > 0 ? 1 : 0;
    if (life.age > 0 && !owned && !(life.isContainer() && life.edges().length == 0)) {
      group.survivors++;
      group.inUse |= life.age == 1 || life.stirred;
      group.oldest = Math.max(group.oldest, life.age);
    }
    if (life.count() > 2 && !owned) {
      crowded.add(life);
    }
  }

  Collection<Group> groups() {
    return groups.values();
  }

  /** The lives that own others. */
  List<Life> owners() {
    return owners;
  }

  /** The lives with several counts, none of which another object is known to own. */
  List<Life> crowded() {
    return crowded;
  }

  long objects() {
    return objects;
  }

  long bytes() {
    return bytes;
  }

  /** The lives that have been through a scan before. */
  long survivors() {
    return survivors;
  }

  List<CensusRow> rows() {
    Map<List<String>, CensusRow> rows = new HashMap<>();
    for (Group group : groups.values()) {
      Trail birth = group.example.trail().birthSite();
      String objectClass = LeakKeys.objectClass(group.example.shape(), group.example.trail());
      String bornAt = birth == null ? "" : birth.step().site().place().toString();
      rows.merge(
          List.of(objectClass, bornAt),
          new CensusRow(objectClass, bornAt, group.objects, group.bytes),
          (one, other) ->
              new CensusRow(
                  objectClass,
                  bornAt,
                  one.objects() + other.objects(),
                  one.bytes() + other.bytes()));
    }
    return rows.values().stream()
        .sorted(Comparator.comparingLong(CensusRow::objects).reversed())
        .limit(MAX_ROWS)
        .toList();
  }
}
