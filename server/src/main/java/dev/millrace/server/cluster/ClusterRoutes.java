package dev.millrace.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Routes;
import dev.millrace.server.watch.Diagnosis;
import dev.millrace.server.watch.QueueStatistics;
import dev.millrace.server.workspace.Workspace;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says, for the routes that answer from one node's own records, which nodes to ask and how to join what they say. */
record ClusterRoutes(Relay relay, Question.Line line, ClusterFigures figures) {
    static void spread(Routes routes, Question.Line line, Workspace workspace, ClusterFigures figures) {
        var spread = new ClusterRoutes(new Relay(line), line, figures);
        var provenance = new ClusterProvenance(spread.relay(), line.roster(), workspace);
        var taps = new ClusterTaps(spread.relay(), line, workspace);
        for (Operation route : routes.table()) {
            Relay.Spread way = switch (route.toString()) {
                case ClusterProvenance.SEARCH -> (request, relayed) -> provenance.search(spread.node(request), relayed);
                case ClusterProvenance.LINEAGE ->
                    (request, relayed) -> provenance.lineage(spread.holder(relayed.id()), relayed);
                case ClusterTaps.ROUTE -> (request, relayed) -> taps.open(spread.node(request), relayed);
                case "GET /api/queues/{id}/diagnosis" -> spread::diagnose;
                case "GET /api/audit" ->
                    (request, relayed) -> spread.relay()
                            .forward(Objects.requireNonNullElse(spread.node(request), line.ownId()), request, relayed);
                case "POST /api/previews" ->
                    (request, relayed) -> spread.relay()
                            .forward(
                                    spread.holder(requireNonNull(relayed.body())
                                            .path("eventId")
                                            .asString("")),
                                    request,
                                    relayed);
                case String other
                when other.contains(" /api/provenance/events/{id}") ->
                    (request, relayed) -> spread.relay().forward(spread.holder(relayed.id()), request, relayed);
                case String other
                when other.startsWith("GET /api/samples/") ->
                    (request, relayed) -> spread.relay().forward(spread.holder(relayed.id()), request, relayed);
                default -> null;
            };
            if (way != null) spread.relay().takeOver(route, way);
        }
    }

    private @Nullable String node(Request request) {
        return request.query("node").map(name -> line.roster().named(name).id()).orElse(null);
    }

    /** The node that has the event or the sample with this id. */
    private String holder(String id) {
        return Workspace.nodeIn(id).orElse(line.ownId());
    }

    /** That of a node where the queue is stuck, or else what holds up the part in Kafka. */
    private Diagnosis diagnose(Request request, RelayedRequest relayed) {
        String node = node(request);
        Gathered<Diagnosis> gathered = relay.ask(node, relayed, Diagnosis.class);
        for (var each : gathered.answers().entrySet()) {
            if (!each.getValue().stuck()) continue;
            var where = new Diagnosis.Cause(
                    relayed.id(), "FlowFiles wait on the node " + line.roster().nameOf(each.getKey()) + ".");
            return new Diagnosis(
                    true,
                    Stream.concat(Stream.of(where), each.getValue().causes().stream())
                            .toList(),
                    each.getValue().advice());
        }
        QueueStatistics queue =
                figures.of(node).statistics(request.role()).queues().get(relayed.id());
        if (queue != null && queue.count() > 0) {
            String message = queue.obstacle() == null ? "The nodes are working on what waits." : queue.obstacle() + ".";
            return new Diagnosis(queue.obstacle() != null, List.of(new Diagnosis.Cause(relayed.id(), message)), null);
        }
        return gathered.joined((first, alike) -> first);
    }
}
