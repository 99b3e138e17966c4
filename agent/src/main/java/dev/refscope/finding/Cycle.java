package dev.refscope.finding;

import java.util.List;

/**
 * The shortest loop of a retain cycle. It starts at an object of {@code startClass}, and its last
 * link leads back to that object.
 *
 * @param members how many counted objects the whole cycle has
 */
public record Cycle(String startClass, List<Link> links, int members) {

  public Cycle {
    links = List.copyOf(links);
  }

  /**
   * One reference on the loop.
   *
   * @param via such as ".onDone", ".children[]" or "captures this"
   * @param target a class name, or "lambda at pkg.Class.method(File.java:25)"
   * @param times above 1 where the same link follows itself, as in a ring of 50,000
   */
  public record Link(String via, String target, int times) {}
}
