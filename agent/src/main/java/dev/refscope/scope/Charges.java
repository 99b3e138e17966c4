package dev.refscope.scope;

import dev.refscope.finding.Consequence;
import dev.refscope.finding.Finding;
import dev.refscope.ledger.Life;
import dev.refscope.ledger.Trail;
import dev.refscope.scan.Witness;
import dev.refscope.site.Place;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps what the scans have proved until a scope answers for it. Used under the scanner's lock. */
final class Charges implements Witness {
  private record Hit(
      String fingerprint,
      Actor actor,
      List<Scope> owners,
      @Nullable String consequence,
      boolean abandoned) {}

  private record Extent(long objects, long bytes) {
    Extent plus(Extent other) {
      return new Extent(objects + other.objects, bytes + other.bytes);
    }
  }

  private record Key(String fingerprint, Mode mode, boolean ambiguous) {}

  /** The hits that make one charge. */
  private static final class Sum {
    final Set<Scope> owners = new LinkedHashSet<>();
    final Map<String, Long> consequences = new LinkedHashMap<>();
    Extent extent = new Extent(0, 0);
    boolean abandoned;

    void add(Hit hit, List<Scope> hitOwners, Extent more) {
      if (hit.consequence == null) {
        owners.addAll(hitOwners);
        extent = extent.plus(more);
      } else {
        consequences.merge(hit.consequence, more.objects, Long::sum);
        extent = extent.plus(new Extent(0, more.bytes));
      }
      abandoned |= hit.abandoned;
    }
  }

  private final Owners owners;
  private final Consumer<Trail> lostTrails;
  private final Map<Hit, Extent> waiting = new LinkedHashMap<>();

  /** Takes a consumer for the history of each life that is lost. */
  Charges(Owners owners, Consumer<Trail> lostTrails) {
    this.lostTrails = lostTrails;
    this.owners = owners;
  }

  @Override
  public void lost(String fingerprint, Life life, @Nullable String consequence) {
    if (life.owner() instanceof Origin origin) {
      lostTrails.accept(life.trail());
      add(
          new Hit(fingerprint, origin.actor, owners.of(life), consequence, !life.isLost()),
          new Extent(1, life.bytes()));
    }
  }

  @Override
  public void misused(
      String fingerprint,
      @Nullable Object actor,
      @Nullable Place suspect,
      List<Place> stack,
      long objects) {
    if (actor instanceof Actor known) {
      add(
          new Hit(fingerprint, known, owners.ofMisuse(known, suspect, stack), null, false),
          new Extent(objects, 0));
    }
  }

  private void add(Hit hit, Extent extent) {
    if (hit.owners.stream().anyMatch(owner -> owner.mode() != Mode.OFF)) {
      waiting.merge(hit, extent, Extent::plus);
      hit.owners.forEach(owner -> owner.isTroubled = true);
    }
  }

  /** Takes what this scope answers for. What only followed from another's bug is no charge. */
  List<Charge> take(Scope scope, List<Finding> findings) {
    Map<Key, Sum> sums = new LinkedHashMap<>();
    for (Iterator<Map.Entry<Hit, Extent>> each = waiting.entrySet().iterator(); each.hasNext(); ) {
      Map.Entry<Hit, Extent> entry = each.next();
      Hit hit = entry.getKey();
      List<Scope> known = Owners.now(hit.owners, hit.actor);
      if (scope.answersFor(known)) {
        Key key = new Key(hit.fingerprint, Scope.modeOf(known), known.size() > 1);
        sums.computeIfAbsent(key, unused -> new Sum()).add(hit, known, entry.getValue());
        each.remove();
      }
    }
    List<Charge> charges = new ArrayList<>();
    sums.forEach(
        (key, sum) ->
            findings.stream()
                .filter(finding -> finding.fingerprint().equals(key.fingerprint))
                .filter(finding -> sum.extent.objects > 0)
                .forEach(finding -> charges.add(charge(finding, key, sum))));
    return charges;
  }

  private static Charge charge(Finding whole, Key key, Sum sum) {
    List<Consequence> consequences = new ArrayList<>();
    sum.consequences.forEach((type, objects) -> consequences.add(new Consequence(type, objects)));
    return new Charge(
        whole.withExtent(sum.extent.objects, sum.extent.bytes, consequences),
        key.mode,
        List.copyOf(sum.owners),
        key.ambiguous,
        sum.abandoned);
  }
}
