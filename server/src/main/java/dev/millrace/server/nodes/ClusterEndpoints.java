package dev.millrace.server.nodes;

import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;

/** The nodes of a cluster. */
public record ClusterEndpoints(Membership membership) implements Endpoints {
    /** Describes the query parameter {@code node}, wherever a route takes it. */
    public static final String ONE_NODE = "In a cluster, only the node with this id or name.";

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/cluster",
                Role.VIEWER,
                "Lists the cluster's nodes, with each one's share of the work",
                ClusterView.class,
                request -> membership.view());
        routes.post(
                "/api/cluster/retirement",
                Role.EDITOR,
                "Has the node that is called hand over its queues, and stop",
                Retirement.class,
                request -> {
                    Retirement done = membership.retire();
                    request.audit(done.node() + " handed over " + done.handedOver() + " FlowFiles");
                    return done;
                });
        routes.delete(
                "/api/cluster/nodes/{id}",
                Role.EDITOR,
                "Forgets a node that is down",
                request -> membership.forget(request.path("id")));
    }
}
