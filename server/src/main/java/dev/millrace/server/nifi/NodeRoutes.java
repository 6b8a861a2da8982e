package dev.millrace.server.nifi;

import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.ClusterView;
import dev.millrace.server.nodes.ClusterView.NodeState;
import dev.millrace.server.nodes.ClusterView.NodeView;
import dev.millrace.server.nodes.JvmFigures;
import java.time.Instant;
import java.util.List;

/** The cluster's nodes, and their Java processes. */
record NodeRoutes(Nodes nodes) implements Endpoints {
    private static final String CLUSTER = NifiApi.BASE + "/controller/cluster";

    @Override
    public void declare(Routes routes) {
        routes.get(
                NifiApi.BASE + "/system-diagnostics",
                Role.VIEWER,
                "Gives the figures of the JVM",
                Dto.class,
                this::diagnostics);
        routes.get(
                NifiApi.BASE + "/flow/cluster/summary",
                Role.VIEWER,
                "Says whether this is a cluster, and how many nodes are up",
                Dto.class,
                request -> Dto.of("clusterSummary", summary(nodes.membership().view())));
        routes.get(
                CLUSTER,
                Role.VIEWER,
                "Lists the cluster's nodes",
                Dto.class,
                request -> Dto.of(
                        "cluster",
                        Dto.of("nodes", all().stream().map(NodeRoutes::describe).toList())
                                .with("generated", Dto.time(Instant.now()))));
        routes.get(
                CLUSTER + "/nodes/{id}",
                Role.VIEWER,
                "Gives one of the cluster's nodes",
                Dto.class,
                request -> Dto.of("node", describe(Nodes.withId(all(), request.path("id")))));
    }

    private List<NodeView> all() {
        ClusterView cluster = nodes.membership().view();
        if (cluster.name() == null) throw Refusal.notFound("This server belongs to no cluster.");
        return cluster.nodes();
    }

    private Dto diagnostics(Request request) {
        return Dto.of(
                "systemDiagnostics",
                nodes.snapshots(
                        request, "snapshot", node -> describe(nodes.membership().jvm(node))));
    }

    private static Dto summary(ClusterView cluster) {
        long up = cluster.nodes().stream()
                .filter(node -> node.state() == NodeState.UP)
                .count();
        boolean clustered = cluster.name() != null;
        return Dto.of("clustered", clustered)
                .with("connectedToCluster", clustered && cluster.problem() == null)
                .with("connectedNodeCount", up)
                .with("totalNodeCount", cluster.nodes().size())
                .with("connectedNodes", clustered ? up + " / " + cluster.nodes().size() : null);
    }

    private static Dto describe(NodeView node) {
        Dto described = Nodes.identity(node)
                .with("status", node.state() == NodeState.UP ? "CONNECTED" : "DISCONNECTED")
                .with("roles", node.primary() ? List.of("Primary Node") : List.of())
                .with("events", List.of());
        ClusterView.NodeShare share = node.share();
        if (share == null) return described;
        return described
                .with("flowFilesQueued", share.queued())
                .with("bytesQueued", share.queuedBytes())
                .with("queued", Dto.count(share.queued()) + " / " + Dto.size(share.queuedBytes()));
    }

    private static Dto describe(JvmFigures jvm) {
        return Dto.of("availableProcessors", jvm.processors())
                .with("usedHeapBytes", jvm.usedHeap())
                .with("totalHeapBytes", jvm.totalHeap())
                .with("maxHeapBytes", jvm.maxHeap())
                .with("heapUtilization", 100 * jvm.usedHeap() / jvm.maxHeap() + ".0%")
                .with("versionInfo", Dto.of("niFiVersion", NifiApi.VERSION).with("javaVersion", jvm.javaVersion()));
    }
}
