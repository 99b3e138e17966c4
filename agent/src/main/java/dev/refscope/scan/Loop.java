package dev.refscope.scan;

import dev.refscope.blame.Verdict;
import dev.refscope.finding.Cycle;
import dev.refscope.ledger.Life;
import dev.refscope.profile.Directive;
import dev.refscope.site.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A retain cycle.
 *
 * @param start the member whose count closes it
 * @param edges the shortest way from that member back to itself
 */
record Loop(List<Life> members, Life start, List<Life.Edge> edges, Verdict verdict) {

  /** The same for every instance of the bug, whatever its length or the order of its members. */
  String key() {
    Set<String> fields = new TreeSet<>();
    Set<Life.Route> routes = Collections.newSetFromMap(new IdentityHashMap<>());
    edges.forEach(edge -> routes.add(edge.route()));
    routes.forEach(
        route -> route.fields().forEach(field -> fields.add(Place.withoutNumbers(field))));
    // A library's fields are the same in every bug, so there the line has to tell them apart.
    return fields + (named().shape().rules().has(Directive.OWNS) ? " " + verdict.key() : "");
  }

  /** The first member on the loop that is more than a pointer. */
  Life named() {
    return edges.get(lastNamed()).target();
  }

  Cycle cycle() {
    List<Cycle.Link> links = new ArrayList<>();
    Cycle.Link pointer = null;
    for (int i = 0; i < edges.size(); i++) {
      Life.Edge edge = edges.get((lastNamed() + 1 + i) % edges.size());
      for (Cycle.Link link : edge.route().links()) {
        String type =
            pointer == null
                ? ""
                : pointer.target().substring(pointer.target().lastIndexOf('.') + 1);
        append(
            links,
            pointer == null
                ? link
                : new Cycle.Link(pointer.via() + " (" + type + ")", link.target(), 1));
        pointer = null;
      }
      if (edge.target().shape().isHandle() && i < edges.size() - 1) {
        pointer = links.remove(links.size() - 1);
      }
    }
    return new Cycle(
        named().shape().className(),
        links,
        (int) members.stream().filter(life -> !life.shape().isHandle()).count());
  }

  private int lastNamed() {
    int last = edges.size() - 1;
    return start.shape().isHandle() && last > 0 ? 0 : last;
  }

  private static void append(List<Cycle.Link> links, Cycle.Link link) {
    Cycle.Link last = links.isEmpty() ? null : links.get(links.size() - 1);
    if (last != null && last.via().equals(link.via()) && last.target().equals(link.target())) {
      links.set(links.size() - 1, new Cycle.Link(link.via(), link.target(), last.times() + 1));
    } else {
      links.add(link);
    }
  }
}
