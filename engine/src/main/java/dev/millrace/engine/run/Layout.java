package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A part of a plan that no run leaves: steps that connections, a stateless group or a group's gate tie together. An edit
 * leaves alone the parts whose layout stays equal.
 *
 * @param groups those around its nodes, each before those inside it
 */
record Layout(List<GroupPlan> groups, List<NodePlan> nodes, List<ConnectionPlan> connections) {
    static List<Layout> of(Plan plan) {
        var groups = new HashMap<String, GroupPlan>();
        var tiedGroups = new HashMap<String, String>();
        for (GroupPlan group : plan.groups()) {
            groups.put(group.id(), group);
            boolean ties = group.stateless() != null || group.admission() != GroupPlan.Admission.UNBOUNDED;
            String outermost = tiedGroups.getOrDefault(group.parentId(), ties ? group.id() : null);
            if (outermost != null) tiedGroups.put(group.id(), outermost);
        }
        var ties = new Ties();
        var firstInGroup = new HashMap<String, String>();
        for (NodePlan node : plan.nodes()) {
            String group = tiedGroups.get(node.groupId());
            if (group != null) ties.tie(firstInGroup.computeIfAbsent(group, first -> node.id()), node.id());
        }
        plan.connections().forEach(connection -> ties.tie(connection.fromId(), connection.toId()));

        var layouts = new LinkedHashMap<String, Layout>();
        for (NodePlan node : plan.nodes()) {
            Layout layout = layouts.computeIfAbsent(
                    ties.leader(node.id()),
                    first -> new Layout(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
            layout.nodes.add(node);
        }
        for (ConnectionPlan connection : plan.connections())
            requireNonNull(layouts.get(ties.leader(connection.fromId())))
                    .connections
                    .add(connection);
        for (Layout layout : layouts.values()) {
            var seen = new HashSet<String>();
            layout.nodes.forEach(node -> layout.addGroup(node.groupId(), groups, seen));
        }
        return List.copyOf(layouts.values());
    }

    private void addGroup(@Nullable String id, Map<String, GroupPlan> all, Set<String> seen) {
        if (id == null || !seen.add(id)) return;
        GroupPlan group = requireNonNull(all.get(id));
        addGroup(group.parentId(), all, seen);
        groups.add(group);
    }

    /** Disjoint sets of ids. */
    private static final class Ties {
        private final Map<String, String> parents = new HashMap<>();

        void tie(String one, String other) {
            parents.put(leader(other), leader(one));
        }

        String leader(String id) {
            String at = id;
            for (String parent = parents.getOrDefault(at, at);
                    !parent.equals(at);
                    parent = parents.getOrDefault(at, at)) {
                String grandparent = parents.getOrDefault(parent, parent);
                parents.put(at, grandparent);
                at = grandparent;
            }
            return at;
        }
    }
}
