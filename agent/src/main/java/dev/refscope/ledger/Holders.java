package dev.refscope.ledger;

import dev.refscope.site.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The named holders of one object's counts, each with the site where it retained. */
final class Holders {
  private static final int MAX_HOLDERS = 4096;

  private final Map<Integer, Deque<Step>> sites = new LinkedHashMap<>(2);
  private int total;
  private boolean reliable = true;

  synchronized void retained(Object holder, @Nullable Step site) {
    if (site == null || total >= MAX_HOLDERS) {
      giveUp();
    } else if (reliable) {
      sites
          .computeIfAbsent(System.identityHashCode(holder), unused -> new ArrayDeque<>(1))
          .push(site);
      total++;
    }
  }

  synchronized void released(Object holder) {
    Deque<Step> held = sites.get(System.identityHashCode(holder));
    if (held == null) {
      giveUp();
      return;
    }
    held.pop();
    total--;
    if (held.isEmpty()) {
      sites.remove(System.identityHashCode(holder));
    }
  }

  /** Empty unless the holders' names can be trusted, and fit the real count. */
  synchronized List<Step> outstanding(int count) {
    List<Step> all = new ArrayList<>();
    if (total <= count) {
      sites.values().forEach(all::addAll);
    }
    return all;
  }

  private void giveUp() {
    reliable = false;
    sites.clear();
    total = 0;
  }
}
