package bench.runner;

import static org.assertj.core.api.Assertions.assertThat;

import bench.Workload.Category;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private final Samples<Variant> nanos = new Samples<>();

  @Test
  void judgesMediansAndAllowsTwiceAsMuchAfterAttach() {
    nanos.add(Variant.NONE, 100);
    nanos.add(Variant.NONE, 900);
    nanos.add(Variant.NONE, 90);
    nanos.add(Variant.SIMPLE, 140);
    nanos.add(Variant.PARANOID, 10_100);
    nanos.add(Variant.AGENT, 130);
    nanos.add(Variant.LATE, 130);

    assertThat(OperationCosts.verdict(Category.HEADLINE, nanos, Variant.AGENT))
        .isEqualTo("0.50 of simple: **missed**; 1% of paranoid: met");
    assertThat(OperationCosts.verdict(Category.HEADLINE, nanos, Variant.LATE))
        .isEqualTo("1.00 of simple: met; 2% of paranoid: met");
  }

  @Test
  void givesNoVerdictWithoutTheVariantToCompareWith() {
    nanos.add(Variant.NONE, 100);
    nanos.add(Variant.AGENT, 101);

    assertThat(OperationCosts.verdict(Category.POOLED, nanos, Variant.AGENT))
        .isEqualTo("1.00 of simple");
  }

  @Test
  void interleavesTheVariantsInADifferentOrderEachRound() {
    Plan plan = new Plan();
    plan.rounds = 2;

    assertThat(plan.interleave(EnumSet.of(Variant.NONE, Variant.PARANOID, Variant.AGENT)))
        .containsExactly(
            Variant.NONE, Variant.PARANOID, Variant.AGENT, Variant.AGENT, Variant.NONE);
  }
}
