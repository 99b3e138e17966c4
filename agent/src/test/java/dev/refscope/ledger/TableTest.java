package dev.refscope.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.hooks.Transitions;
import dev.refscope.hooks.Word;
import dev.refscope.site.Steps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TableTest {
  @AfterEach
  void empty() {
    Table.clear();
  }

  @Test
  void anOverfullTableMayMissButNeverMisleads() {
    Random random = new Random(1);
    Map<List<Integer>, Integer> entered = new HashMap<>();
    int hits = 0;
    for (int i = 0; i < 200_000; i++) {
      // Few states, and steps a table's length apart, so that entries are as alike as they can be.
      int state = 4 + random.nextInt(16);
      int step = 1 + random.nextInt(4096) + Transitions.SIZE * random.nextInt(3);
      int next = entered.computeIfAbsent(List.of(state, step), key -> random.nextInt(1 << 18));
      int found = Table.next(state, step);
      assertThat(found).isIn(next, Table.MISS);
      hits += found == next ? 1 : 0;
      Table.put(state, step, next);
    }
    assertThat(hits).isGreaterThan(10_000);
  }

  @Test
  void aSitesUsualEntryIsItsMostFrequentOneWhicheverCameFirstOrLast() {
    int site = Steps.FIRST_SITE + 7;
    for (int round = 0; round < 100; round++) {
      arrive(10, site);
    }
    for (int round = 0; round < 100; round++) {
      arrive(10, site);
      for (int pass = 0; pass < 8; pass++) {
        arrive(20, site);
      }
      arrive(30, site);
    }

    assertThat(Word.state(Table.USUAL[site])).isEqualTo(20);
    assertThat(List.of(10, 20, 30)).allMatch(state -> Table.next(state, site) == state + 2);
  }

  private static void arrive(int state, int site) {
    if (Table.next(state, site) == Table.MISS) {
      Table.offer(state, site, state + 2);
    }
  }
}
