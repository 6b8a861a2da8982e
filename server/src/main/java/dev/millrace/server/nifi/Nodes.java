package dev.millrace.server.nifi;

import dev.millrace.engine.store.Rested;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.nodes.ClusterView.NodeState;
import dev.millrace.server.nodes.ClusterView.NodeView;
import dev.millrace.server.nodes.Membership;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The nodes that a request asks about. As in NiFi, a server on its own ignores {@code nodewise} and {@code clusterNodeId}. */
record Nodes(Membership membership) {
    /**
     * The figures of all nodes or of the chosen one, and with {@code nodewise} those of each as well.
     *
     * @param field what NiFi calls one node's snapshot
     * @param snapshots is given a node's id, or null for all together
     */
    Dto snapshots(Request request, String field, Function<@Nullable String, Dto> snapshots) {
        boolean nodewise = NifiApi.flag(request, "nodewise", false);
        if (nodewise && request.query("clusterNodeId").isPresent())
            throw Refusal.badRequest("Give either nodewise or clusterNodeId, not both.");
        List<Dto> each = (nodewise ? up() : List.<NodeView>of())
                .stream()
                        .map(node -> identity(node).with(field, snapshots.apply(node.id())))
                        .toList();
        return Dto.of("aggregateSnapshot", snapshots.apply(chosenBy(request)))
                .with("nodeSnapshots", each.isEmpty() ? null : each);
    }

    /** Its id; null for all. */
    @Nullable
    String chosenBy(Request request) {
        String id = request.query("clusterNodeId").orElse(null);
        List<NodeView> all = id == null ? List.of() : membership.view().nodes();
        if (id == null || all.isEmpty()) return null;
        NodeView node = withId(all, id);
        if (node.state() != NodeState.UP) throw Refusal.conflict("The node " + node.name() + " does not answer.");
        return id;
    }

    List<NodeView> up() {
        return membership.view().nodes().stream()
                .filter(node -> node.state() == NodeState.UP)
                .toList();
    }

    /** Empty for what waits in Kafka, and on a server on its own. */
    Dto holderOf(Rested entry, List<NodeView> up) {
        String id = membership.holderOf(entry.position()).orElse(null);
        return up.stream()
                .filter(node -> node.id().equals(id))
                .map(Nodes::holder)
                .findAny()
                .orElseGet(Dto::new);
    }

    static NodeView withId(List<NodeView> all, String id) {
        return all.stream()
                .filter(node -> node.id().equals(id))
                .findAny()
                .orElseThrow(() -> Refusal.notFound("The cluster has no node with the id " + id + "."));
    }

    static Dto identity(NodeView node) {
        URI url = URI.create(node.url());
        return Dto.of("nodeId", node.id()).with("address", url.getHost()).with("apiPort", port(url));
    }

    /** The fields by which a FlowFile or an entry of state says where it is. */
    static Dto holder(NodeView node) {
        URI url = URI.create(node.url());
        return Dto.of("clusterNodeId", node.id()).with("clusterNodeAddress", url.getHost() + ":" + port(url));
    }

    private static int port(URI url) {
        if (url.getPort() >= 0) return url.getPort();
        return url.getScheme().equals("https") ? 443 : 80;
    }
}
