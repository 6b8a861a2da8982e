package dev.millrace.server.provenance;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFileId;
import dev.millrace.engine.RefusedException;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Passage;
import dev.millrace.engine.provenance.ProvenanceIndex;
import dev.millrace.engine.provenance.Query;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.ClusterEndpoints;
import dev.millrace.server.watch.ContentViewer;
import dev.millrace.server.watch.Recorded;
import dev.millrace.server.watch.Specimen;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What became of every FlowFile. All of it shows attribute values, so none of it is for viewers. */
public record ProvenanceEndpoints(Workspace workspace, ContentViewer viewer) implements Endpoints {
    private static final String EVENT = "/api/provenance/events/{id}";
    private static final int PAGE = 100;
    private static final int MAX_PAGE = 1000;

    @Override
    public void declare(Routes routes) {
        routes.get(
                        "/api/provenance/events",
                        Role.OPERATOR,
                        "Searches provenance, newest first",
                        ProvenancePage.class,
                        request -> views().of(index().search(query(request))))
                .query(
                        "attribute",
                        String.class,
                        "The name of an attribute that the FlowFile has, whichever step set it.")
                .query("value", String.class, "That attribute's whole value.")
                .query("component", String.class, "The id of a step or a connection.")
                .query("flowFile", String.class, "A FlowFile's uuid.")
                .query("kind", Event.Kind.class, "The kind of event.")
                .query("from", Instant.class, "The earliest time.")
                .query("to", Instant.class, "The latest time.")
                .query("before", String.class, "The \"next\" of the page before.")
                .query("limit", Integer.class, "How many, up to 1,000. The default is 100.")
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        routes.get(
                EVENT,
                Role.OPERATOR,
                "Gives an event with its FlowFile before and after",
                EventDetail.class,
                this::detail);
        routes.get(
                EVENT + "/lineage",
                Role.OPERATOR,
                "Gives the ancestors and descendants of an event's FlowFile",
                LineageGraph.class,
                this::lineage);
        routes.post(
                EVENT + "/replay",
                Role.OPERATOR,
                "Gives an event's step its input again",
                Replayed.class,
                this::replay);
        viewer.declare(routes, EVENT + "/before", "the content that an event's step was given", request -> {
            Passage.State before = passage(request).before();
            if (before == null) throw Refusal.notFound("The step made this FlowFile from no single input.");
            return Recorded.specimen(before);
        });
        viewer.declare(
                routes,
                EVENT + "/after",
                "the content that an event's step left",
                request -> Recorded.specimen(passage(request).after()));
    }

    public static int pageSize(Request request) {
        return Math.clamp(request.query("limit", Integer.class).orElse(PAGE), 1, MAX_PAGE);
    }

    private Query query(Request request) {
        Optional<String> name = request.query("attribute");
        Optional<String> value = request.query("value");
        if (name.isPresent() != value.isPresent())
            throw Refusal.badRequest("Give \"attribute\" and \"value\" together.");
        return new Query(
                name.map(given -> new Query.Attribute(given, value.orElseThrow()))
                        .orElse(null),
                request.query("component").orElse(null),
                request.query("flowFile").map(String::strip).orElse(null),
                request.query("kind", Event.Kind.class).map(Set::of).orElse(Set.of()),
                request.query("from", Instant.class).orElse(null),
                request.query("to", Instant.class).orElse(null),
                request.query("before").flatMap(this::ownPart).map(Recorded::id).orElse(null),
                pageSize(request));
    }

    /** A cluster's cursor names an event of each node. */
    private Optional<String> ownPart(String cursor) {
        return Stream.of(cursor.split(","))
                .filter(id -> id.startsWith(workspace.withNode("")))
                .findFirst();
    }

    private EventDetail detail(Request request) throws IOException {
        Passage passage = passage(request);
        EventViews views = views();
        return views.of(passage, Replay.of(passage, views.paths(), index()));
    }

    private LineageGraph lineage(Request request) throws IOException {
        String id = request.path("id");
        return views().of(index().lineage(Recorded.id(id)).orElseThrow(() -> Recorded.missing(id)));
    }

    private Replayed replay(Request request) throws IOException {
        var paths = new FlowPaths(workspace.current());
        Replay replay = Replay.of(passage(request), paths, index());
        if (replay.refusal() != null) throw Refusal.conflict(replay.refusal());
        Specimen original = Recorded.specimen(replay.flowFile());
        FlowFileId parent = requireNonNull(replay.flowFile().flowFile());
        var queued = new LinkedHashMap<String, String>();
        for (ConnectionPlan connection : replay.into()) {
            try (InputStream content = original.content().open()) {
                queued.put(
                        connection.id(),
                        workspace
                                .engine()
                                .replay(connection.id(), original.attributes(), content, parent)
                                .toString());
            } catch (RefusedException e) {
                throw Refusal.conflict(String.valueOf(e.getMessage()));
            }
        }
        request.audit("Replayed " + parent + " into "
                + replay.into().stream().map(paths::name).collect(Collectors.joining(", ")));
        return new Replayed(queued);
    }

    private Passage passage(Request request) throws IOException {
        return Recorded.passage(workspace.engine(), request.path("id"));
    }

    private EventViews views() {
        return new EventViews(new FlowPaths(workspace.current()), workspace);
    }

    private ProvenanceIndex index() {
        return workspace.engine().provenance();
    }
}
