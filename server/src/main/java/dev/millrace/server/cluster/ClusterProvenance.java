package dev.millrace.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.provenance.Event;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.provenance.LineageGraph;
import dev.millrace.server.provenance.ProvenanceEndpoints;
import dev.millrace.server.provenance.ProvenanceEvent;
import dev.millrace.server.provenance.ProvenancePage;
import dev.millrace.server.workspace.Workspace;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the provenance of all nodes. Each keeps its own events, and a FlowFile keeps its uuid when it changes nodes. */
record ClusterProvenance(Relay relay, Roster roster, Workspace workspace) {
    static final String SEARCH = "GET /api/provenance/events";
    static final String LINEAGE = "GET /api/provenance/events/{id}/lineage";

    /** How many FlowFiles one graph follows to other nodes. */
    private static final int CROSSINGS = 25;

    /** The cursor to the next page names the last event that was shown of each node. */
    ProvenancePage search(@Nullable String node, RelayedRequest asked) {
        Gathered<ProvenancePage> gathered =
                relay.ask(node, asked, ProvenancePage.class).unlessAllRefused();
        var cursor = new TreeMap<String, String>();
        asked.query("before").stream()
                .flatMap(text -> Stream.of(text.split(",")))
                .forEach(id -> cursor.put(nodeOf(id), id));
        var unshown = new PriorityQueue<Deque<ProvenanceEvent>>(Comparator.comparing(
                        (Deque<ProvenanceEvent> rest) -> rest.getFirst().time())
                .reversed());
        gathered.answers().values().stream()
                .filter(page -> !page.events().isEmpty())
                .forEach(page -> unshown.add(new ArrayDeque<>(page.events())));
        var events = new ArrayList<ProvenanceEvent>();
        for (int limit = ProvenanceEndpoints.pageSize(asked); events.size() < limit && !unshown.isEmpty(); ) {
            Deque<ProvenanceEvent> newest = unshown.remove();
            events.add(newest.removeFirst());
            cursor.put(nodeOf(events.getLast().id()), events.getLast().id());
            if (!newest.isEmpty()) unshown.add(newest);
        }
        boolean hasMore =
                !unshown.isEmpty() || gathered.answers().values().stream().anyMatch(page -> page.next() != null);
        var gaps = new ArrayList<ProvenancePage.ProvenanceGap>();
        gathered.missing()
                .forEach(name -> gaps.add(new ProvenancePage.ProvenanceGap(
                        Instant.now(), "No answer comes from the node " + name + ", so its events are missing.")));
        gathered.answers()
                .forEach((id, page) -> page.gaps()
                        .forEach(gap -> gaps.add(new ProvenancePage.ProvenanceGap(
                                gap.time(), "[" + roster.nameOf(id) + "] " + gap.reason()))));
        return new ProvenancePage(events, hasMore ? String.join(",", cursor.values()) : null, gaps);
    }

    LineageGraph lineage(String holder, RelayedRequest asked) {
        var graph = new Graph(asked);
        graph.add(holder, asked.id());
        if (graph.events.isEmpty())
            throw new Refusal(503, "The node " + roster.nameOf(holder) + " has this event, and does not answer.");
        var followed = new HashSet<String>();
        for (ProvenanceEvent crossing; (crossing = graph.crossings.poll()) != null; ) {
            String flowFile = requireNonNull(crossing.flowFile());
            if (!followed.add(flowFile)) continue;
            if (followed.size() <= CROSSINGS) graph.follow(flowFile);
            else graph.omitted.add(new LineageGraph.LineageOmission(crossing.id(), 0, 0, 1));
        }
        return graph.whole();
    }

    private static String nodeOf(String eventId) {
        return Workspace.nodeIn(eventId).orElse("");
    }

    /** The graphs of single nodes, as they are put together. */
    private final class Graph {
        final Map<String, ProvenanceEvent> events = new LinkedHashMap<>();
        final Set<LineageGraph.LineageLink> links = new LinkedHashSet<>();
        final Set<LineageGraph.LineageOmission> omitted = new LinkedHashSet<>();
        final Set<String> missing = new TreeSet<>();
        final Deque<ProvenanceEvent> crossings = new ArrayDeque<>();
        private final RelayedRequest asked;

        Graph(RelayedRequest asked) {
            this.asked = asked;
        }

        void add(String node, String eventId) {
            Gathered<LineageGraph> gathered = relay.ask(node, asked.to(LINEAGE, eventId, Map.of()), LineageGraph.class)
                    .orRefusal();
            missing.addAll(gathered.missing());
            for (LineageGraph part : gathered.answers().values()) {
                for (ProvenanceEvent event : part.events()) {
                    if (events.putIfAbsent(event.id(), event) == null && isCrossing(event)) crossings.add(event);
                }
                links.addAll(part.links());
                omitted.addAll(part.omitted());
            }
        }

        /** Adds what other nodes know of a FlowFile, and links each arrival to the last event before it elsewhere. */
        void follow(String flowFile) {
            Gathered<ProvenancePage> gathered =
                    relay.ask(null, asked.to(SEARCH, "", Map.of("flowFile", List.of(flowFile))), ProvenancePage.class);
            missing.addAll(gathered.missing());
            var seen = new ArrayList<ProvenanceEvent>();
            gathered.answers().forEach((node, page) -> {
                List<ProvenanceEvent> own = page.events().reversed().stream()
                        .filter(event -> flowFile.equals(event.flowFile()))
                        .toList();
                if (!own.isEmpty() && !events.containsKey(own.getFirst().id()))
                    add(node, own.getFirst().id());
                own.stream().filter(event -> events.containsKey(event.id())).forEach(seen::add);
            });
            seen.sort(Comparator.comparing(ProvenanceEvent::time));
            for (ProvenanceEvent arrival : seen) {
                if (!isArrival(arrival)) continue;
                List<ProvenanceEvent> elsewhere = seen.reversed().stream()
                        .filter(event -> !nodeOf(event.id()).equals(nodeOf(arrival.id())))
                        .toList();
                // Clocks differ, so the time decides only where no event leads into the connection, as after a
                // retirement.
                elsewhere.stream()
                        .filter(event -> entered(event).contains(arrival.componentId()))
                        .findFirst()
                        .or(() -> elsewhere.stream()
                                .filter(event -> event.time().isBefore(arrival.time()))
                                .findFirst()
                                .filter(last -> !hasWayIn(arrival)))
                        .ifPresent(sending -> links.add(new LineageGraph.LineageLink(sending.id(), arrival.id())));
            }
        }

        LineageGraph whole() {
            return new LineageGraph(
                    events.values().stream()
                            .sorted(Comparator.comparing(ProvenanceEvent::time))
                            .toList(),
                    List.copyOf(links),
                    List.copyOf(omitted),
                    List.copyOf(missing));
        }

        private boolean hasWayIn(ProvenanceEvent event) {
            return links.stream().anyMatch(link -> link.to().equals(event.id()));
        }

        private boolean isCrossing(ProvenanceEvent event) {
            return event.flowFile() != null
                    && (isArrival(event) || !entered(event).isEmpty());
        }

        /** From another node: it is a connection's, and no step's. */
        private boolean isArrival(ProvenanceEvent event) {
            return event.kind() == Event.Kind.RECEIVE
                    && workspace
                            .current()
                            .index()
                            .find(event.componentId())
                            .map(Connection.class::isInstance)
                            .orElse(true);
        }

        /** The balanced connections that the event puts its FlowFile into. */
        private List<String> entered(ProvenanceEvent event) {
            return workspace.current().review().runnable().connections().stream()
                    .filter(each -> each.balance() != null)
                    .filter(each -> event.kind() == Event.Kind.SEND
                            ? each.id().equals(event.componentId())
                            : each.fromId().equals(event.componentId()) && each.takes(event.detail()))
                    .map(ConnectionPlan::id)
                    .toList();
        }
    }
}
