package dev.refscope.report;

import dev.refscope.finding.Cycle;
import java.util.List;

/** Draws a loop as a column of nodes, whose last edge runs back up to the first. */
final class CycleGraph {
  private static final int MAX_LINKS = 8;
  private static final int WIDTH = 340;
  private static final int LEFT = 30;
  private static final int AXIS = LEFT + 26;
  private static final int NODE_HEIGHT = 42;
  private static final int ROW_HEIGHT = NODE_HEIGHT + 44;
  private static final int MAX_CHARACTERS = 37;

  /** An edge and the node that it leads to. */
  private record Hop(String edge, String node, String style) {}

  private CycleGraph() {}

  static void draw(Html html, Cycle cycle) {
    List<Hop> hops =
        Excerpt.of(
            cycle.links(),
            MAX_LINKS,
            link -> true,
            CycleGraph::hop,
            length -> new Hop("", FindingText.gap(length, "link"), "gap"));
    int height = hops.size() * ROW_HEIGHT + 4;
    html.open(
        "svg.cycle",
        "viewBox",
        "0 0 " + WIDTH + " " + height,
        "role",
        "img",
        "aria-label",
        "The loop");
    Hop before = new Hop("", cycle.startClass(), "first");
    for (int i = 0; i < hops.size(); i++) {
      int top = 1 + i * ROW_HEIGHT;
      node(html, before, top);
      before = hops.get(i);
      edge(html, before.edge(), top + NODE_HEIGHT, i == hops.size() - 1);
    }
    html.close();
  }

  private static Hop hop(Cycle.Link link) {
    String times = link.times() == 1 ? "" : ", " + Words.number(link.times()) + " times";
    return new Hop(link.via() + times, link.target(), "plain");
  }

  private static void node(Html html, Hop hop, int top) {
    html.open("g.node." + hop.style()).element("title", hop.node());
    html.open(
        "rect", "x", LEFT, "y", top, "width", WIDTH - LEFT - 1, "height", NODE_HEIGHT, "rx", 7);
    html.close();
    List<String> lines = List.of(Words.brief(hop.node()).split("(?=\\()", 2));
    int y = top + (lines.size() == 1 ? 26 : 18);
    for (String line : lines) {
      html.element(
          "text", Words.clipped(Words.printable(line), MAX_CHARACTERS), "x", LEFT + 11, "y", y);
      y += 16;
    }
    html.close();
  }

  private static void edge(Html html, String label, int from, boolean closes) {
    int to = from + ROW_HEIGHT - NODE_HEIGHT;
    int back = 1 + NODE_HEIGHT / 2;
    String start = "M" + AXIS + " " + from + " V" + (to - 8);
    String line = closes ? start + " H8 V" + back + " H" + (LEFT - 8) : start;
    String head =
        closes
            ? "M" + LEFT + " " + back + " l-9 -5 v10 z"
            : "M" + AXIS + " " + to + " l-5 -9 h10 z";
    html.open(closes ? "g.edge.closes" : "g.edge").element("title", label);
    html.open("path.line", "d", line).close().open("path.head", "d", head).close();
    html.element(
        "text",
        Words.clipped(Words.printable(label), MAX_CHARACTERS - 3),
        "x",
        AXIS + 10,
        "y",
        from + 25);
    html.close();
  }
}
