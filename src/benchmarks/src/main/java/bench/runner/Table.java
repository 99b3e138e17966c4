package bench.runner;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** A Markdown table. A figure that was not measured is NaN, and leaves its cell empty. */
final class Table {
  private final String title;
  private final List<String> columns;
  private final List<List<String>> rows = new ArrayList<>();

  Table(String title, String... columns) {
    this.title = title;
    this.columns = List.of(columns);
  }

  void add(String... cells) {
    rows.add(List.of(cells));
  }

  void print() {
    if (rows.isEmpty()) {
      return;
    }
    System.out.println("\n### " + title + "\n");
    printRow(columns);
    printRow(Collections.nCopies(columns.size(), "---"));
    rows.forEach(Table::printRow);
  }

  static String number(double value) {
    return format(Math.abs(value) < 100 ? "%.1f" : "%,.0f", value);
  }

  static String ratio(double value) {
    return format("%.2f", value);
  }

  static String percent(double share) {
    return format("%.1f%%", 100 * share);
  }

  /** The target, and whether the value keeps within its limit. */
  static String verdict(String target, double value, double limit) {
    if (Double.isNaN(value) || Double.isNaN(limit)) {
      return target;
    }
    return target + (value <= limit ? ": met" : ": **missed**");
  }

  private static String format(String pattern, double value) {
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, pattern, value);
  }

  private static void printRow(List<String> cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }
}
