package dev.refscope.scan;

import dev.refscope.ledger.Life;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** Strongly connected components by Tarjan's method: in linear time, and without recursion. */
final class Components {
  private final List<Life> nodes;
  private final Predicate<Life.Edge> counts;
  private final int[] order;
  private final int[] low;
  private final int[] nextEdge;
  private final int[] path;
  private final int[] open;
  private final BitSet done = new BitSet();
  private final List<List<Life>> components = new ArrayList<>();
  private int visited;
  private int openSize;

  private Components(List<Life> nodes, Predicate<Life.Edge> counts) {
    this.nodes = nodes;
    this.counts = counts;
    order = new int[nodes.size()];
    low = new int[nodes.size()];
    nextEdge = new int[nodes.size()];
    path = new int[nodes.size()];
    open = new int[nodes.size()];
  }

  /** The components of these lives, over the edges that count; owners come before what they own. */
  static List<List<Life>> of(List<Life> nodes, Predicate<Life.Edge> counts) {
    number(nodes);
    Components search = new Components(nodes, counts);
    for (int root = 0; root < nodes.size(); root++) {
      if (search.order[root] == 0) {
        search.from(root);
      }
    }
    Collections.reverse(search.components);
    return search.components;
  }

  /** Numbers the lives, so that {@link #indexIn} is quick. */
  static void number(List<Life> nodes) {
    for (int index = 0; index < nodes.size(); index++) {
      nodes.get(index).mark = -1 - index;
    }
  }

  /** The life's place in the list that was numbered last, or -1. */
  static int indexIn(List<Life> nodes, Life life) {
    int index = -1 - life.mark;
    return index >= 0 && index < nodes.size() && nodes.get(index).equals(life) ? index : -1;
  }

  /** Whether a component has a loop at all. */
  static boolean hasLoop(List<Life> component, Predicate<Life.Edge> counts) {
    if (component.size() == 1) {
      for (Life.Edge edge : component.get(0).edges()) {
        if (edge.target().equals(component.get(0)) && counts.test(edge)) {
          return true;
        }
      }
    }
    return component.size() > 1;
  }

  private void from(int root) {
    int depth = 0;
    path[0] = enter(root);
    while (depth >= 0) {
      int node = path[depth];
      Life.Edge[] edges = nodes.get(node).edges();
      if (nextEdge[node] < edges.length) {
        Life.Edge edge = edges[nextEdge[node]++];
        int target = indexIn(nodes, edge.target());
        if (target < 0 || done.get(target) || !counts.test(edge)) {
          continue;
        }
        if (order[target] == 0) {
          path[++depth] = enter(target);
        } else {
          low[node] = Math.min(low[node], order[target]);
        }
      } else {
        if (low[node] == order[node]) {
          close(node);
        }
        if (--depth >= 0) {
          low[path[depth]] = Math.min(low[path[depth]], low[node]);
        }
      }
    }
  }

  private int enter(int node) {
    order[node] = ++visited;
    low[node] = visited;
    open[openSize++] = node;
    return node;
  }

  private void close(int first) {
    int start = openSize - 1;
    while (open[start] != first) {
      start--;
    }
    Life[] component = new Life[openSize - start];
    for (int i = start; i < openSize; i++) {
      component[i - start] = nodes.get(open[i]);
      done.set(open[i]);
    }
    openSize = start;
    components.add(List.of(component));
  }
}
