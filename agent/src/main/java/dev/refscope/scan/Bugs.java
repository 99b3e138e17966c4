package dev.refscope.scan;

import dev.refscope.blame.Judge;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.site.Notices;
import dev.refscope.site.Place;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every bug so far. It sees to it that one bug is one finding. */
final class Bugs {
  private static final int MAX_BUGS = 20_000;

  private final Judge judge;
  private final Notices notices;
  private final Set<Bug> all = new LinkedHashSet<>();
  private final Map<String, Bug> byKey = new HashMap<>();
  private final Map<String, Bug> bySuspect = new HashMap<>();

  /** The keys of leaks that are proved, so that their growth needs no warning. */
  private final Set<String> settled = new HashSet<>();

  Witness witness = Witness.NONE;

  Bugs(Judge judge, Notices notices) {
    this.judge = judge;
    this.notices = notices;
  }

  Collection<Bug> all() {
    return all;
  }

  /**
   * The bug with this key, or one that is blamed on the same line, or a new one; null if there is
   * no room.
   */
  @Nullable Bug bug(Kind kind, String key, boolean certain, Supplier<Bug.Account> accounts) {
    // A wrong release shows as either kind of fault, by what happens to the object next.
    Kind group = kind == Kind.USE_AFTER_RELEASE ? Kind.OVER_RELEASE : kind;
    Bug bug = byKey.get(group + key);
    if (bug != null) {
      return bug;
    } else if (byKey.size() >= MAX_BUGS) {
      notices.say("more than " + MAX_BUGS + " findings; further ones are not reported");
      return null;
    }
    Bug.Account account = accounts.get();
    Place suspect = account.verdict().get().suspect();
    String line = group + " " + (suspect == null ? key : suspect);
    bug = bySuspect.computeIfAbsent(line, unused -> new Bug(kind, key, certain, account));
    byKey.put(group + key, bug);
    all.add(bug);
    if (account.evidence() != null) {
      account.evidence().trail().suspect();
    }
    return bug;
  }

  /** Says that objects with this leak key are lost by a certain bug. */
  void settle(String key, Bug proof) {
    if (settled.size() < MAX_BUGS && settled.add(key)) {
      Bug warning = byKey.get(Kind.GROWTH + key);
      if (warning != null && all.remove(warning)) {
        proof.supersede(warning);
      }
    }
  }

  /** Takes back the growth warning with this key, since its objects were no leak after all. */
  void withdraw(String key) {
    Bug warning = byKey.remove(Kind.GROWTH + key);
    all.remove(warning);
    bySuspect.values().remove(warning);
  }

  boolean isSettled(String key) {
    return settled.contains(key);
  }

  /** How much to publish. */
  enum Urgency {
    ONLY_NEW,
    CHANGED,
    /** Also those whose suspect the healthy lives since then have revised. */
    REVISED
  }

  /** Gives the findings to the consumer, with whether each is new. */
  void publish(Urgency urgency, BiConsumer<Finding, Boolean> out) {
    for (Bug bug : all) {
      Finding before = bug.published();
      boolean news = before == null || (urgency != Urgency.ONLY_NEW && bug.hasNews());
      if (news || urgency == Urgency.REVISED) {
        Finding finding = bug.publish(judge);
        if (news || before == null || !before.blame().suspect().equals(finding.blame().suspect())) {
          out.accept(finding, before == null);
        }
      }
    }
  }

  List<Finding> findings() {
    return all.stream().map(Bug::published).filter(Objects::nonNull).toList();
  }
}
