package dev.millrace.server.nifi;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Status;
import dev.millrace.engine.store.Rested;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.ClusterView.NodeView;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Emptying and listing queues. */
record QueueRoutes(Adapter adapter, Nodes nodes) implements Endpoints {
    private static final String QUEUE = NifiApi.BASE + "/flowfile-queues/{id}";
    private static final int ACCEPTED = 202;
    private static final int LISTED = 100;

    @Override
    public void declare(Routes routes) {
        declare(
                routes,
                QUEUE + "/drop-requests",
                "Empties a queue",
                "dropRequest",
                request -> drop(request, Kind.CONNECTION));
        declare(
                routes,
                Kind.GROUP.path() + "/empty-all-connections-requests",
                "Empties a group's queues",
                "dropRequest",
                request -> drop(request, Kind.GROUP));
        declare(routes, QUEUE + "/listing-requests", "Lists a queue", "listingRequest", this::list);
        routes.get(QUEUE + "/flowfiles/{uuid}", Role.OPERATOR, "Gives a queued FlowFile", Dto.class, request -> {
            Rested entry = find(request);
            return Dto.of(
                    "flowFile",
                    summary(entry, nodes.up()).with("attributes", entry.file().attributes()));
        });
        routes.download(
                QUEUE + "/flowfiles/{uuid}/content", Role.OPERATOR, "Gives a queued FlowFile's content", request -> {
                    FlowFile file = find(request).file();
                    return new Download(
                            file.attributes().getOrDefault("filename", "content"),
                            "application/octet-stream",
                            file.content().size(),
                            file.content().open());
                });
    }

    private static void declare(Routes routes, String path, String summary, String field, Routes.Handler<Dto> work) {
        var receipts = new Receipts(routes, path, Role.OPERATOR);
        routes.post(path, Role.OPERATOR, summary, Dto.class, request -> {
                    Dto done = work.handle(request)
                            .with("finished", true)
                            .with("percentCompleted", 100)
                            .with("state", "Completed");
                    return receipts.keep(request, id -> Dto.of(field, done.with("id", id)));
                })
                .status(ACCEPTED);
    }

    private Dto drop(Request request, Kind kind) {
        long original = 0;
        long dropped = 0;
        for (Status.Queue queue : queues(request, kind)) {
            long count = adapter.workspace().controls(null).emptyQueue(queue.id());
            if (count > 0) request.audit("Dropped " + count + " FlowFiles from " + queue.name());
            original += queue.count();
            dropped += count;
        }
        return Dto.of("originalCount", Math.max(original, dropped))
                .with("droppedCount", dropped)
                .with("currentCount", Math.max(0, original - dropped));
    }

    private Dto list(Request request) {
        List<Status.Queue> queue = queues(request, Kind.CONNECTION);
        var summaries = new ArrayList<Dto>();
        List<NodeView> up = nodes.up();
        for (Rested entry : head(queue, null)) summaries.add(summary(entry, up).with("position", summaries.size() + 1));
        Dto size = Dto.of(
                        "objectCount",
                        queue.stream().mapToLong(Status.Queue::count).sum())
                .with("byteCount", queue.stream().mapToLong(Status.Queue::bytes).sum());
        return Dto.of("flowFileSummaries", summaries).with("maxResults", LISTED).with("queueSize", size);
    }

    private Rested find(Request request) {
        return head(queues(request, Kind.CONNECTION), nodes.chosenBy(request)).stream()
                .filter(entry ->
                        request.path("uuid").equals(entry.file().attributes().get("uuid")))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.notFound("That FlowFile is not among the first " + LISTED + " of the queue."));
    }

    private List<Rested> head(List<Status.Queue> queue, @Nullable String node) {
        return queue.stream()
                .flatMap(only -> adapter.workspace().controls(node).listQueue(only.id(), 0, LISTED).stream())
                .toList();
    }

    /** A connection that has errors has no queue. */
    private List<Status.Queue> queues(Request request, Kind kind) {
        Set<String> ids =
                adapter.with(scene -> scene.within(scene.named(request, kind), Kind.CONNECTION::holds).stream()
                        .map(ElementView::id)
                        .collect(Collectors.toSet()));
        return adapter.workspace().controls(null).status().queues().stream()
                .filter(queue -> ids.contains(queue.id()))
                .toList();
    }

    private Dto summary(Rested entry, List<NodeView> up) {
        Map<String, String> attributes = entry.file().attributes();
        long now = System.currentTimeMillis();
        return Dto.of("uuid", attributes.get("uuid"))
                .with("filename", attributes.get("filename"))
                .with("mimeType", attributes.get("mime.type"))
                .with("size", entry.size())
                .with("queuedDuration", now - entry.queuedAt())
                .with("penalized", entry.availableAt() > now)
                .with(nodes.holderOf(entry, up));
    }
}
