package dev.millrace.server.workspace;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.http.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes of a plan, as they are started and stopped: those of a stateless group together. */
final class Steps {
    private final Snapshot snapshot;
    private final Map<String, NodePlan> nodes = new LinkedHashMap<>();

    /** By the id of its outermost stateless group, or else by its own. */
    private final Map<String, List<NodePlan>> units = new LinkedHashMap<>();

    private final Map<String, String> statelessAround = new HashMap<>();

    Steps(Snapshot snapshot) {
        this.snapshot = snapshot;
        Plan plan = snapshot.review().runnable();
        for (GroupPlan group : plan.groups()) {
            String outermost = group.stateless() != null ? group.id() : statelessAround.get(group.parentId());
            if (outermost != null) statelessAround.put(group.id(), outermost);
        }
        for (NodePlan node : plan.nodes()) {
            nodes.put(node.id(), node);
            if (node.enabled())
                units.computeIfAbsent(unitOf(node), id -> new ArrayList<>()).add(node);
        }
    }

    /** The ids of all that are enabled. */
    Set<String> all() {
        return idsOf(units.values().stream());
    }

    List<String> validAmong(Predicate<String> ids) {
        return nodes.values().stream()
                .filter(node -> node.enabled() && node.valid())
                .map(NodePlan::id)
                .filter(ids)
                .toList();
    }

    /** Those that stop with these elements. A funnel on its own never does. */
    Set<String> toStop(Collection<String> ids) {
        return idsOf(selected(ids).filter(unit -> !isLoneFunnel(unit)));
    }

    /**
     * Those that start with these elements. Invalid ones are left out, or they would start in the middle of being mended.
     *
     * @throws Refusal if none can, and a step was named
     */
    Set<String> toStart(Collection<String> ids) {
        Set<String> found = idsOf(selected(ids).filter(unit -> unit.stream().allMatch(NodePlan::valid)));
        if (found.isEmpty()) ids.stream().filter(nodes::containsKey).forEach(this::checkCanRun);
        return found;
    }

    /**
     * Those that are meant to run after an edit. A new processor is stopped, and with it its stateless group; a new port
     * or funnel runs, so that moving steps between groups does not hold up their data.
     */
    Set<String> goingOn(Set<String> running, Predicate<String> isNew) {
        return idsOf(units.values().stream().filter(unit -> {
            // The inner steps of an ExecuteStateless follow it, whatever has become of its flow.
            List<NodePlan> processors = unit.stream()
                    .filter(node -> node.kind() == NodePlan.Kind.PROCESSOR
                            && snapshot.index().find(node.id()).isPresent())
                    .toList();
            if (!processors.isEmpty()) return processors.stream().allMatch(node -> running.contains(node.id()));
            return isLoneFunnel(unit)
                    || unit.stream().allMatch(node -> running.contains(node.id()) || isNew.test(node.id()));
        }));
    }

    /** @throws Refusal unless it is a step, port or funnel */
    NodePlan node(String id) {
        NodePlan node = nodes.get(snapshot.element(id).id());
        if (node == null) throw Refusal.badRequest(snapshot.index().describe(id) + " is not a step.");
        return node;
    }

    void checkCanRun(String id) {
        NodePlan node = node(id);
        String name = snapshot.index().describe(id);
        if (!node.enabled()) throw Refusal.conflict(name + " is disabled. Enable it first.");
        if (node.valid()) return;
        String cause = snapshot.review().errors().stream()
                .filter(problem -> id.equals(problem.elementId()))
                .map(problem -> (problem.property() == null ? "" : "property \"" + problem.property() + "\": ")
                        + problem.message())
                .findFirst()
                .orElse("its group, one of its connections or a service that it uses has an error. Mend that first.");
        throw Refusal.conflict(name + " cannot run: " + cause);
    }

    private Stream<List<NodePlan>> selected(Collection<String> ids) {
        return ids.stream()
                .flatMap(id -> snapshot.index().within(snapshot.element(id).id()).stream())
                .flatMap(element -> Stream.ofNullable(nodes.get(element.id())))
                .filter(NodePlan::enabled)
                .map(this::unitOf)
                .distinct()
                .map(id -> requireNonNull(units.get(id)));
    }

    private String unitOf(NodePlan node) {
        return statelessAround.getOrDefault(node.groupId(), node.id());
    }

    private static boolean isLoneFunnel(List<NodePlan> unit) {
        return unit.size() == 1 && unit.getFirst().kind() == NodePlan.Kind.FUNNEL;
    }

    private static Set<String> idsOf(Stream<List<NodePlan>> units) {
        return units.flatMap(List::stream).map(NodePlan::id).collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
