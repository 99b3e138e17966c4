package bench.runner;

import bench.Workload.Category;

/** The table of the JMH workloads, with the target that each has to meet. */
final class OperationCosts {
  private final Table table =
      new Table(
          "Time per operation",
          "Workload",
          "Variant",
          "ns/op",
          "Added ns",
          "Slower by",
          "Added / simple's",
          "Target");

  void add(String name, Category category, Samples<Variant> nanos) {
    for (Variant variant : Variant.values()) {
      if (nanos.has(variant)) {
        double added = variant == Variant.NONE ? Double.NaN : added(nanos, variant);
        boolean simpleSamples = category == Category.HEADLINE || category == Category.POOLED;
        table.add(
            name,
            variant.label,
            nanos.describe(variant),
            Table.number(added),
            Table.percent(added / nanos.median(Variant.NONE)),
            simpleSamples ? Table.ratio(added / added(nanos, Variant.SIMPLE)) : "",
            variant.isRefscope() ? verdict(category, nanos, variant) : "");
      }
    }
  }

  void print() {
    table.print();
  }

  static String verdict(Category category, Samples<Variant> nanos, Variant variant) {
    double added = added(nanos, variant);
    double simple = added(nanos, Variant.SIMPLE);
    double none = nanos.median(Variant.NONE);
    int slack = variant == Variant.LATE ? 2 : 1;
    return switch (category) {
      case HEADLINE ->
          Table.verdict(Table.ratio(slack / 2.0) + " of simple", added, simple * slack / 2)
              + "; "
              + Table.verdict(
                  slack + "% of paranoid", added, added(nanos, Variant.PARANOID) * slack / 100);
      case POOLED -> Table.verdict(Table.ratio(slack) + " of simple", added, simple * slack);
      case UNPOOLED -> Table.verdict("15% slower", added, none * 0.15);
      case UNCOUNTED -> Table.verdict("3% slower", added, none * 0.03);
      case ANNOTATED, YARDSTICK -> "";
    };
  }

  private static double added(Samples<Variant> nanos, Variant variant) {
    return nanos.median(variant) - nanos.median(Variant.NONE);
  }
}
