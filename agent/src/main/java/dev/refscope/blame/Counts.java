package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.blame.Spend.Standing;
import dev.refscope.site.Site;
import dev.refscope.site.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The counts that exist during a replay, and the choice of which one a step uses up. */
final class Counts {
  /**
   * A step that kept the object but no count.
   *
   * @param field empty for a lambda or a local collection
   */
  record Keep(int at, Call call, String field, Target lambda) {
    /** Whether a method is that lambda, or a callback that was the next to get the object. */
    boolean leadsTo(Call other) {
      return other.method.is(lambda) || (other.caller == null && other.cameAfter == at);
    }
  }

  private final List<Count> all = new ArrayList<>();
  private final List<Spend> spends = new ArrayList<>();
  private final List<Keep> keeps = new ArrayList<>();

  List<Count> all() {
    return all;
  }

  List<Spend> spends() {
    return spends;
  }

  List<Keep> keeps() {
    return keeps;
  }

  /** The count that was made or moved last among those that fit, real ones before phantoms. */
  @Nullable Count latest(Predicate<Count> fits) {
    Count best = null;
    for (Count count : all) {
      if (fits.test(count)
          && (best == null
              || (best.phantom != count.phantom
                  ? best.phantom
                  : Math.max(count.lastAt, count.madeAt) >= Math.max(best.lastAt, best.madeAt)))) {
        best = count;
      }
    }
    return best;
  }

  /** The first of these holders' counts. */
  @Nullable Count firstOf(Holder... holders) {
    for (Holder holder : holders) {
      Count count = latest(each -> each.holder == holder);
      if (count != null) {
        return count;
      }
    }
    return null;
  }

  /** A count that the method has in hand. Views share one, so the variable tells which is meant. */
  @Nullable Count own(Call call, Site site) {
    Count count =
        latest(each -> each.isWith(call) && each.variable.overlaps(site.source()) && !each.offered);
    count =
        count != null
            ? count
            : latest(each -> each.isWith(call) && each.variable.overlaps(site.source()));
    return count != null ? count : latest(each -> each.isWith(call));
  }

  /** The count that a method may spend at a site, or null. */
  @Nullable Count rightful(Call call, Site site) {
    String field = site.source().field();
    Count count =
        latest(
            each ->
                each.retained
                    && each.isWith(call)
                    && each.variable.overlaps(site.source())
                    && !field.isEmpty());
    count =
        count != null || field.isEmpty()
            ? count
            : latest(each -> each.holder == Holder.FIELD && each.field.equals(field));
    count = count != null ? count : own(call, site);
    count =
        count != null
            ? count
            : latest(each -> each.holder == Holder.LAMBDA && call.method.is(each.lambda));
    count = count != null || field.isEmpty() ? count : latest(each -> each.field.equals(field));
    if (count != null
        || call.isLent()
        || (call.lastSpend != null && !call.peeked && site.source().inputs() != 0)) {
      return count;
    }
    count = field.isEmpty() ? null : latest(each -> each.wasRetainedByClassOf(call));
    if (count == null && (call.peeked || site.source().inputs() == 0)) {
      count =
          latest(
              each ->
                  each.holder == Holder.COLLECTION || (each.holder == Holder.FIELD && call.peeked));
    }
    return count != null ? count : latest(each -> each.offered && !call.equals(each.call));
  }

  /** A method releases a count or gives it away. Returns that count, if there was one left. */
  @Nullable Count spend(Call call, Site site, int at, boolean isRelease, boolean implied) {
    Count count = rightful(call, site);
    if (count != null && count.holder == Holder.LAMBDA) {
      call.givenAt = count.lastAt;
    }
    boolean ownMethod = call.isAboutItself(site) && (isRelease || site.source().field().isEmpty());
    if (count == null && ownMethod && call.lastSpend == null) {
      // A method of the object itself, such as close(), acts for whoever called it.
      count =
          firstOf(
              Holder.METHOD,
              Holder.LAMBDA,
              Holder.FIELD,
              Holder.COLLECTION,
              Holder.LIBRARY,
              Holder.LEAVER);
    }
    Standing standing =
        count != null && !count.stolen
            ? Standing.EARNED
            : call.isLent()
                ? Standing.LENT
                : call.hasSpent(site) ? Standing.TWICE : Standing.UNEARNED;
    Spend spend = new Spend(at, call, isRelease, implied, standing);
    boolean claimed = count != null && !count.phantom && isStillClaimed(count, call, site);
    if (claimed || standing == Standing.UNEARNED || standing == Standing.LENT) {
      spend.keptAt = keptAt(call, site);
    }
    spend.variable = site.source();
    spend.line = site.line();
    call.lastSpend = spend;
    if (count != null && claimed) {
      all.add(count.phantom());
      count.stolen = true;
    }
    return record(spend, count != null ? count : steal(call));
  }

  /**
   * Whether the count's holder may think it still its own: a method that stored it in a field, or a
   * field whose object the spender has only seen.
   */
  private static boolean isStillClaimed(Count count, Call spender, Site site) {
    return count.holder == Holder.METHOD
        ? !count.isWith(spender) && !count.offered
        : count.holder == Holder.FIELD
            && (site.source().field().isEmpty()
                || (spender.isAboutItself(site) && !count.isIn(site.source().field())));
  }

  /** A release that no site accounts for. */
  @Nullable Count spendAnonymously(int at, Holder preferred) {
    Count count = firstOf(preferred, Holder.POOL, Holder.LIBRARY, Holder.COLLECTION, Holder.LAMBDA);
    count = count != null ? count : latest(each -> each.offered);
    count = count != null ? count : firstOf(Holder.FIELD);
    return record(
        new Spend(at, null, true, false, count != null ? Standing.EARNED : Standing.UNEARNED),
        count != null ? count : steal(null));
  }

  /** Takes someone else's count, and leaves them a phantom of it. */
  @Nullable Count steal(@Nullable Call thief) {
    Count count = null;
    for (Call up = thief; up != null && count == null; up = up.caller) {
      Call lender = up;
      count = latest(each -> !each.phantom && each.isWith(lender));
    }
    for (Holder holder :
        List.of(
            Holder.LIBRARY,
            Holder.LEAVER,
            Holder.COLLECTION,
            Holder.LAMBDA,
            Holder.FIELD,
            Holder.DROPPER,
            Holder.METHOD,
            Holder.POOL,
            Holder.HANDLE)) {
      count = count != null ? count : latest(each -> !each.phantom && each.holder == holder);
    }
    if (count != null) {
      all.add(count.phantom());
      count.stolen = true;
    }
    return count;
  }

  private @Nullable Count record(Spend spend, @Nullable Count count) {
    spends.add(spend);
    if (count == null) {
      return null;
    }
    if (count.phantom && count.thief != null) {
      count.thief.contested = true;
    }
    if (count.stolen) {
      count.stolen = false;
      for (Count each : all) {
        each.thief = each.phantom && each.thief == null ? spend : each.thief;
      }
    }
    return count;
  }

  private int keptAt(Call call, Site site) {
    for (int i = keeps.size() - 1; i >= 0; i--) {
      Keep keep = keeps.get(i);
      boolean local = keep.field.isEmpty() && keep.lambda.equals(Target.NONE);
      if (keep.leadsTo(call)
          || (keep.leadsTo(call.outermost()) && CodeFacts.mayRetain(keep.call.method))
          || (local
              ? site.source().inputs() == 0 || call.peeked
              : !keep.field.isEmpty() && keep.field.equals(site.source().field()))) {
        return keep.at;
      }
    }
    return -1;
  }
}
