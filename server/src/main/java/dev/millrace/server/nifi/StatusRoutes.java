package dev.millrace.server.nifi;

import dev.millrace.api.Severity;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.watch.BulletinView;
import dev.millrace.server.watch.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Statuses, state, bulletins and counters. */
record StatusRoutes(Adapter adapter, Watch watch, Nodes nodes) implements Endpoints {
    private static final String FLOW = NifiApi.BASE + "/flow";
    private static final Duration BULLETIN_AGE = Duration.ofMinutes(5);

    @Override
    public void declare(Routes routes) {
        routes.get(
                FLOW + "/status",
                Role.VIEWER,
                "Gives the totals of the whole flow",
                Dto.class,
                request -> adapter.with(scene -> {
                    Statuses statuses = adapter.statuses(scene);
                    return Dto.of(
                            "controllerStatus", statuses.load(scene.root()).with(statuses.counts(scene.root())));
                }));
        status(routes, Kind.GROUP, "processGroupStatus");
        status(routes, Kind.PROCESSOR, "processorStatus");
        status(routes, Kind.CONNECTION, "connectionStatus");
        status(routes, Kind.INPUT_PORT, "portStatus");
        status(routes, Kind.OUTPUT_PORT, "portStatus");
        String processor = Kind.PROCESSOR.path();
        routes.get(processor + "/state", Role.OPERATOR, "Gives what a processor remembers", Dto.class, this::state);
        routes.post(
                processor + "/state/clear-requests",
                Role.OPERATOR,
                "Makes a stopped processor forget its state",
                Dto.class,
                request -> {
                    adapter.workspace().clearState(processor(request));
                    return state(request);
                });
        routes.delete(processor + "/threads", Role.OPERATOR, "Interrupts a processor's calls", Dto.class, request -> {
            adapter.workspace().terminate(List.of(processor(request)));
            return adapter.with(scene -> adapter.entities(scene).of(scene.named(request, Kind.PROCESSOR)));
        });
        routes.get(
                FLOW + "/bulletin-board",
                Role.VIEWER,
                "Lists the bulletins of the last five minutes",
                Dto.class,
                request -> adapter.with(scene -> board(request, scene)));
        routes.get(
                NifiApi.BASE + "/counters",
                Role.VIEWER,
                "Lists the counters",
                Dto.class,
                request -> Dto.of("counters", nodes.snapshots(request, "snapshot", this::countersSnapshot)));
        routes.put(NifiApi.BASE + "/counters/{id}", Role.OPERATOR, "Resets a counter", Dto.class, this::reset);
    }

    private void status(Routes routes, Kind kind, String field) {
        routes.get(
                FLOW + "/" + kind.resource + "/{id}/status",
                Role.VIEWER,
                "Gives an element's figures",
                Dto.class,
                request -> {
                    int depth = NifiApi.flag(request, "recursive", false) ? Integer.MAX_VALUE : 1;
                    return adapter.with(scene -> {
                        ElementView element = scene.named(request, kind);
                        Statuses all = adapter.statuses(scene);
                        Dto snapshots = nodes.snapshots(
                                request,
                                "statusSnapshot",
                                node -> (node == null ? all : adapter.statuses(scene, node)).snapshot(element, depth));
                        return Dto.of(field, all.heading(element).with(snapshots))
                                .with("canRead", true);
                    });
                });
    }

    /** From the workspace, so that terminating a step waits for no edit that the step holds up. */
    private String processor(Request request) {
        return adapter.workspace().current().index().all(ProcessorSpec.class).stream()
                .map(ProcessorSpec::id)
                .filter(id -> Uuids.of(id).equals(request.path("id")))
                .findFirst()
                .orElseThrow(() -> Kind.PROCESSOR.missing(request.path("id")));
    }

    /** Millrace has one scope of state. Scripts look in either of NiFi's, so both show it. */
    private Dto state(Request request) {
        String id = processor(request);
        List<Dto> together = entries(id, null).toList();
        List<Dto> byNode = nodes.up().stream()
                .flatMap(node -> entries(id, node.id()).map(entry -> entry.with(Nodes.holder(node))))
                .toList();
        return Dto.of(
                "componentState",
                Dto.of("componentId", request.path("id"))
                        .with("localState", stateMap("LOCAL", byNode.isEmpty() ? together : byNode))
                        .with("clusterState", stateMap("CLUSTER", together)));
    }

    private Stream<Dto> entries(String id, @Nullable String node) {
        return new TreeMap<>(adapter.workspace().state(id, node))
                .entrySet().stream().map(entry -> Dto.of("key", entry.getKey()).with("value", entry.getValue()));
    }

    private static Dto stateMap(String scope, List<Dto> entries) {
        return Dto.of("scope", scope).with("totalEntryCount", entries.size()).with("state", entries);
    }

    private Dto board(Request request, Scene scene) {
        long after = request.query("after", Long.class).orElse(-1L);
        Instant since = Instant.now().minus(BULLETIN_AGE);
        var found = new ArrayList<Dto>();
        for (BulletinView bulletin : watch.bulletins(request.role())) {
            ElementView source = scene.withId(bulletin.componentId()).orElse(null);
            String name = source == null ? bulletin.path() : source.name();
            String uuid = source == null ? null : Uuids.of(source.id());
            String group = source == null ? null : Entities.parentOf(source);
            boolean fits = fits(request, "sourceId", uuid)
                    && fits(request, "groupId", group)
                    && fits(request, "sourceName", name)
                    && fits(request, "message", bulletin.message());
            if (!fits || bulletin.id() <= after || bulletin.time().isBefore(since)) continue;
            Dto shared = Dto.of("id", bulletin.id())
                    .with("groupId", group)
                    .with("sourceId", uuid)
                    .with("timestamp", Dto.time(bulletin.time()))
                    .with("timestampIso", bulletin.time());
            Dto details = Dto.of("sourceName", name)
                    .with("level", bulletin.severity() == Severity.WARN ? "WARNING" : bulletin.severity())
                    .with("category", "Log Message")
                    .with("message", bulletin.message());
            found.add(Dto.of("canRead", true).with(shared).with("bulletin", details.with(shared)));
        }
        int limit = Math.clamp(request.query("limit", Integer.class).orElse(found.size()), 0, found.size());
        return Dto.of(
                "bulletinBoard",
                Dto.of("bulletins", found.subList(found.size() - limit, found.size()))
                        .with("generated", Dto.time(Instant.now())));
    }

    /** NiFi takes a regular expression. Of that only {@code |} and {@code .*} are, since a viewer's could run for ever. */
    private static boolean fits(Request request, String filter, @Nullable String text) {
        String wanted = request.query(filter).orElse(null);
        if (wanted == null) return true;
        return text != null
                && Stream.of(wanted.split("\\|", -1))
                        .anyMatch(
                                choice -> Stream.of(choice.split("\\.\\*", -1)).allMatch(text::contains));
    }

    private Dto reset(Request request) {
        String name = counters(null).keySet().stream()
                .filter(each -> Uuids.derived("counter", each).equals(request.path("id")))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("There is no counter with the id " + request.path("id") + "."));
        adapter.workspace().controls(null).resetCounter(name);
        request.audit("Reset the counter " + name);
        return Dto.of("counter", counter(name, 0));
    }

    private Dto countersSnapshot(@Nullable String node) {
        List<Dto> all = counters(node).entrySet().stream()
                .map(each -> counter(each.getKey(), each.getValue()))
                .toList();
        return Dto.of("generated", Dto.time(Instant.now())).with("counters", all);
    }

    private Map<String, Long> counters(@Nullable String node) {
        return adapter.workspace().controls(node).status().counters();
    }

    private static Dto counter(String name, long value) {
        return Dto.of("id", Uuids.derived("counter", name))
                .with("context", "All")
                .with("name", name)
                .with("valueCount", value)
                .with("value", Dto.count(value));
    }
}
