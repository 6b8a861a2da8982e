package dev.millrace.flow.check;

import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Marks the steps that must not run because of an error in their surroundings. */
final class Validity {
    private Validity() {}

    /**
     * An error in a group holds for all inside it. So does any error inside a stateless group, which runs as a whole:
     * without a faulty sink, say, its source would run with no transaction.
     *
     * @param faulty the ids of the nodes and groups that have errors
     */
    static Plan mark(Plan plan, Set<String> faulty) {
        if (faulty.isEmpty()) return plan;
        var statelessAround = new HashMap<String, String>();
        for (GroupPlan group : plan.groups()) {
            String outermost = group.stateless() != null ? group.id() : statelessAround.get(group.parentId());
            if (outermost != null) statelessAround.put(group.id(), outermost);
        }
        var spoiled = new HashSet<>(faulty);
        for (NodePlan node : plan.nodes()) {
            boolean atFault = faulty.contains(node.id()) || faulty.contains(node.groupId());
            if (atFault) spoiled.add(statelessAround.getOrDefault(node.groupId(), node.id()));
        }
        for (GroupPlan group : plan.groups()) {
            if (spoiled.contains(group.parentId())) spoiled.add(group.id());
        }
        List<NodePlan> nodes = plan.nodes().stream()
                .map(node -> spoiled.contains(node.id()) || spoiled.contains(node.groupId()) ? node.invalid() : node)
                .toList();
        return new Plan(plan.groups(), nodes, plan.connections(), plan.services());
    }
}
