package dev.millrace.server.cluster;

import dev.millrace.server.access.Shared;
import dev.millrace.server.http.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The nodes that have joined the cluster and not retired, whether they are up or down. */
record Roster(Shared<Nodes> shared) {
    /** @param number the lowest that was free when it joined */
    record Node(String id, int number, String name, String url) {}

    record Nodes(List<Node> nodes) {}

    List<Node> all() {
        return shared.get().nodes();
    }

    Optional<Node> withId(String id) {
        return all().stream().filter(node -> node.id().equals(id)).findAny();
    }

    String nameOf(String id) {
        return withId(id).map(Node::name).orElse(id);
    }

    /** Of two with one name, the one that joined later has replaced the other. */
    Node named(String idOrName) {
        return withId(idOrName)
                .or(() -> all().reversed().stream()
                        .filter(node -> node.name().equals(idOrName))
                        .findFirst())
                .orElseThrow(() -> Refusal.notFound("The cluster has no node \"" + idOrName + "\". Its nodes are "
                        + all().stream().map(Node::name).collect(Collectors.joining(", ")) + "."));
    }

    void enter(String id, String name, String url) {
        if (withId(id)
                .filter(known -> known.name().equals(name) && known.url().equals(url))
                .isPresent()) return;
        shared.update(before -> {
            List<Node> others = without(before, id);
            Set<Integer> taken = others.stream().map(Node::number).collect(Collectors.toSet());
            int number = IntStream.iterate(0, next -> next + 1)
                    .filter(free -> !taken.contains(free))
                    .findFirst()
                    .orElseThrow();
            return new Nodes(Stream.concat(others.stream(), Stream.of(new Node(id, number, name, url)))
                    .toList());
        });
    }

    void remove(String id) {
        shared.update(before -> new Nodes(without(before, id)));
    }

    private static List<Node> without(Nodes all, String id) {
        return all.nodes().stream().filter(node -> !node.id().equals(id)).toList();
    }
}
