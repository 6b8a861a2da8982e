package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.Status;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.workspace.Workspace;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine's figures at one moment, as NiFi's status objects. Traffic counts from the server's start. */
final class Statuses {
    private static final List<Kind> LISTED =
            List.of(Kind.PROCESSOR, Kind.CONNECTION, Kind.INPUT_PORT, Kind.OUTPUT_PORT, Kind.GROUP);
    private static final Map<Kind, String> SNAPSHOTS = Map.of(
            Kind.PROCESSOR, "processorStatusSnapshot",
            Kind.CONNECTION, "connectionStatusSnapshot",
            Kind.INPUT_PORT, "portStatusSnapshot",
            Kind.OUTPUT_PORT, "portStatusSnapshot",
            Kind.GROUP, "processGroupStatusSnapshot");

    private final Scene scene;
    private final ComponentTypes types;
    private final Predicate<String> finishing;
    private final Map<String, Status.Step> steps = new HashMap<>();
    private final Map<String, Status.Queue> queues = new HashMap<>();

    Statuses(Scene scene, Workspace workspace, ComponentTypes types, @Nullable String node) {
        this.scene = scene;
        this.types = types;
        this.finishing = workspace.engine()::isFinishing;
        Status status = workspace.controls(node).status();
        status.steps().forEach(step -> steps.put(step.id(), step));
        status.queues().forEach(queue -> queues.put(queue.id(), queue));
    }

    /** A connection that nobody has named goes by its id in the flow, which is no name to NiFi's clients. */
    static String nameOf(ElementView element) {
        return Kind.CONNECTION.holds(element) && element.name().equals(element.id()) ? "" : element.name();
    }

    Dto of(ElementView element, int depth) {
        return heading(element).with("aggregateSnapshot", snapshot(element, depth));
    }

    /** A status, but for its snapshots. */
    Dto heading(ElementView element) {
        return identity(element).with("statsLastRefreshed", Dto.time(Instant.now()));
    }

    boolean isFinishing(ElementView step) {
        return finishing.test(step.id());
    }

    /** Of the steps at any depth. */
    Dto counts(ElementView group) {
        List<String> all = scene
                .within(
                        group,
                        element -> element.routing() != null
                                || Kind.INPUT_PORT.holds(element)
                                || Kind.OUTPUT_PORT.holds(element))
                .stream()
                .map(scene::runStatus)
                .toList();
        var counts = new Dto();
        for (String status : List.of("Running", "Stopped", "Invalid", "Disabled"))
            counts.with(status.toLowerCase(Locale.ROOT) + "Count", Collections.frequency(all, status));
        return counts;
    }

    /** What waits in an element, and what runs in it. */
    Dto load(ElementView element) {
        long count = queued(element, Status.Queue::count);
        long bytes = queued(element, Status.Queue::bytes);
        long threads = sum(
                scene.within(element, inner -> true),
                step -> Math.max(step.activeCalls(), finishing.test(step.id()) ? 1 : 0));
        return Dto.of("flowFilesQueued", count)
                .with("bytesQueued", bytes)
                .with("queued", Dto.amount(count, bytes))
                .with("queuedCount", Dto.count(count))
                .with("queuedSize", Dto.size(bytes))
                .with("activeThreadCount", threads)
                .with("terminatedThreadCount", 0);
    }

    long queued(ElementView element, ToLongFunction<Status.Queue> figure) {
        return scene.within(element, Kind.CONNECTION::holds).stream()
                .flatMap(connection -> Stream.ofNullable(queues.get(connection.id())))
                .mapToLong(figure)
                .sum();
    }

    private Dto identity(ElementView element) {
        Dto identity = Dto.of("id", Uuids.of(element.id()))
                .with("groupId", Entities.parentOf(element))
                .with("name", nameOf(element));
        if (Kind.of(element).isStep()) identity.with("runStatus", scene.runStatus(element));
        if (Kind.PROCESSOR.holds(element)) identity.with("type", types.shortName(element));
        ElementView.Link link = element.link();
        if (link == null) return identity;
        return identity.with("name", nameOf(element).isEmpty() ? String.join(", ", link.routes()) : element.name())
                .with("sourceId", Uuids.of(link.from()))
                .with(
                        "sourceName",
                        scene.withId(link.from()).map(ElementView::name).orElse(null))
                .with("destinationId", Uuids.of(link.to()))
                .with(
                        "destinationName",
                        scene.withId(link.to()).map(ElementView::name).orElse(null));
    }

    /** @param depth how many levels of what a group holds to list */
    Dto snapshot(ElementView element, int depth) {
        Dto snapshot = identity(element).with(load(element));
        if (Kind.CONNECTION.holds(element)) {
            long passed = queued(element, Status.Queue::passed);
            return snapshot.with("flowFilesIn", passed)
                    .with("flowFilesOut", Math.max(0, passed - queued(element, Status.Queue::count)));
        }
        if (!Kind.GROUP.holds(element)) return snapshot.with(traffic(List.of(element), List.of(element)));
        snapshot.with(traffic(scene.children(element, Kind.INPUT_PORT), scene.children(element, Kind.OUTPUT_PORT)));
        if (depth == 0) return snapshot;
        for (Kind kind : LISTED) {
            snapshot.with(
                    kind.listField.replaceFirst("s$", "StatusSnapshots"),
                    scene.children(element, kind).stream()
                            .map(inner -> Dto.of("id", Uuids.of(inner.id()))
                                    .with("canRead", true)
                                    .with(requireNonNull(SNAPSHOTS.get(kind)), snapshot(inner, depth - 1)))
                            .toList());
        }
        return snapshot.with("remoteProcessGroupStatusSnapshots", List.of());
    }

    private Dto traffic(List<ElementView> entrances, List<ElementView> exits) {
        long in = sum(entrances, Status.Step::taken);
        long bytesIn = sum(entrances, Status.Step::bytesIn);
        long out = sum(
                exits,
                step -> step.sent().values().stream().mapToLong(Long::longValue).sum());
        long bytesOut = sum(exits, Status.Step::bytesOut);
        return Dto.of("flowFilesIn", in)
                .with("bytesIn", bytesIn)
                .with("input", Dto.amount(in, bytesIn))
                .with("flowFilesOut", out)
                .with("bytesOut", bytesOut)
                .with("output", Dto.amount(out, bytesOut));
    }

    private long sum(List<ElementView> elements, ToLongFunction<Status.Step> figure) {
        return elements.stream()
                .flatMap(element -> Stream.ofNullable(steps.get(element.id())))
                .mapToLong(figure)
                .sum();
    }
}
