package dev.millrace.engine.run;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Orders nodes from upstream to downstream, and finds the loops. */
final class Ranking {
    private Ranking() {}

    private record Visit(Node node, Iterator<Link> unexplored) {}

    static List<Node> rank(Collection<Node> nodes) {
        var finished = new LinkedHashSet<Node>();
        // From where data comes in, so that a loop is cut at the connection that leads back.
        for (Node node : nodes) {
            if (node.inputs.stream().allMatch(link -> link.from == node)) explore(node, finished);
        }
        nodes.forEach(node -> explore(node, finished));
        List<Node> ranked = List.copyOf(finished.reversed());
        for (int rank = 0; rank < ranked.size(); rank++) ranked.get(rank).rank = rank;
        markLoops(ranked);
        return ranked;
    }

    private static void explore(Node start, Set<Node> finished) {
        if (finished.contains(start)) return;
        var path = new ArrayDeque<>(
                List.of(new Visit(start, start.outputs.reversed().iterator())));
        var onPath = new HashSet<>(Set.of(start));
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (!visit.unexplored().hasNext()) {
                finished.add(path.pop().node());
                onPath.remove(visit.node());
                continue;
            }
            Link link = visit.unexplored().next();
            if (onPath.contains(link.to)) {
                link.backEdge = true;
            } else if (!finished.contains(link.to)) {
                onPath.add(link.to);
                path.push(new Visit(link.to, link.to.outputs.reversed().iterator()));
            }
        }
    }

    /** Kosaraju's second pass: going against the connections in rank order visits one strong component at a time. */
    private static void markLoops(List<Node> ranked) {
        var component = new HashMap<Node, Node>();
        for (Node leader : ranked) {
            var unvisited = new ArrayDeque<>(List.of(leader));
            while (!unvisited.isEmpty()) {
                Node node = unvisited.pop();
                if (component.putIfAbsent(node, leader) == null) node.inputs.forEach(link -> unvisited.push(link.from));
            }
        }
        for (Node node : ranked) {
            for (Link link : node.outputs) link.inLoop = component.get(link.from) == component.get(link.to);
        }
    }
}
