package dev.millrace.server.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.Controls;
import dev.millrace.engine.Status;
import dev.millrace.engine.store.Rested;
import dev.millrace.flow.model.Connection;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.ClusterEndpoints;
import dev.millrace.server.watch.QueueListing.QueuedFlowFile;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;

/** What waits in a queue, and what goes through it. */
record QueueEndpoints(Workspace workspace, ContentViewer viewer, Samples samples) implements Endpoints {
    private static final int MAX_LISTED = 100;

    @Override
    public void declare(Routes routes) {
        routes.get(
                        "/api/queues/{id}/diagnosis",
                        Role.VIEWER,
                        "Says why a queue is not moving",
                        Diagnosis.class,
                        request -> new Diagnoser(workspace, request.role()).of(request.path("id")))
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        routes.get(
                        "/api/queues/{id}/flowfiles",
                        Role.OPERATOR,
                        "Lists the FlowFiles in a queue",
                        QueueListing.class,
                        this::list)
                .query("node", String.class, ClusterEndpoints.ONE_NODE)
                .query("limit", Integer.class, "How many, up to 100, which is the default.")
                .query("after", Long.class, "Only those behind this position.");
        routes.delete(
                        "/api/queues/{id}/flowfiles",
                        Role.OPERATOR,
                        "Drops what waits in a queue",
                        EmptiedQueue.class,
                        this::empty)
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        routes.events(
                        "/api/queues/{id}/tap",
                        Role.OPERATOR,
                        "Streams FlowFiles that enter a connection",
                        TappedFlowFile.class,
                        this::tap)
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        viewer.declare(
                routes,
                "/api/queues/{id}/flowfiles/{position}/content",
                "the content of a queued FlowFile",
                request -> {
                    String position = request.path("position");
                    if (!position.matches("\\d{1,18}"))
                        throw Refusal.badRequest("The position must be a whole number.");
                    return specimen(at(controls(request), queue(request).id(), Long.parseLong(position)));
                });
    }

    static Rested at(Controls controls, String queueId, long position) {
        return controls.listQueue(queueId, position, 1).stream()
                .filter(entry -> entry.position() == position)
                .findAny()
                .orElseThrow(
                        () -> Refusal.notFound("That FlowFile has left the queue. Provenance shows where it went."));
    }

    private QueueListing list(Request request) throws IOException {
        Status status = controls(request).status();
        Status.Queue queue = Reading.of(workspace.current(), status).queue(request.path("id"));
        int limit = Math.clamp(request.query("limit", Integer.class).orElse(MAX_LISTED), 0, MAX_LISTED);
        long from = Math.max(0, request.query("after", Long.class).orElse(-1L) + 1);
        String path = "queues/" + URLEncoder.encode(queue.id(), UTF_8).replace("+", "%20") + "/flowfiles/";
        long now = System.currentTimeMillis();
        var listed = new ArrayList<QueuedFlowFile>();
        for (Rested entry : controls(request).listQueue(queue.id(), from, limit)) {
            try {
                listed.add(new QueuedFlowFile(
                        entry.position(),
                        Instant.ofEpochMilli(entry.queuedAt()),
                        entry.availableAt() > now ? Instant.ofEpochMilli(entry.availableAt()) : null,
                        entry.attempts(),
                        FlowFileView.of(specimen(entry), path + entry.position() + "/content")));
            } catch (IOException e) {
                // Stored content goes when its FlowFile does, and the queue may be moving.
                if (controls(request).listQueue(queue.id(), entry.position(), 1).stream()
                        .anyMatch(still -> still.position() == entry.position())) throw e;
            }
        }
        return new QueueListing(
                queue.count(), queue.bytes(), listed, status.missing().isEmpty() ? null : status.missing());
    }

    private EmptiedQueue empty(Request request) {
        Status.Queue queue = queue(request);
        long dropped = controls(request).emptyQueue(queue.id());
        request.audit("Dropped " + dropped + " FlowFiles from " + queue.name());
        return new EmptiedQueue(dropped);
    }

    private Tap tap(Request request) {
        String id = request.path("id");
        if (!(workspace.current().element(id) instanceof Connection))
            throw Refusal.badRequest("Only a connection can be tapped.");
        if (!Reading.of(workspace).queues().containsKey(id))
            throw Refusal.conflict("The connection has errors, so nothing goes through it.");
        return new Tap(
                workspace.engine(),
                id,
                samples,
                () -> workspace.current().index().find(id).isEmpty());
    }

    private Status.Queue queue(Request request) {
        return Reading.of(workspace.current(), controls(request).status()).queue(request.path("id"));
    }

    private Controls controls(Request request) {
        return workspace.controls(request.query("node").orElse(null));
    }

    private static Specimen specimen(Rested entry) {
        return Specimen.of(entry.file().attributes(), entry.file().content());
    }
}
