package dev.millrace.flow.plan;

import java.util.List;

/**
 * A flow, ready for an engine: parameters are resolved, and components are constructed but not started. One engine
 * runs it, once.
 *
 * @param services those in use, each after the ones that it uses
 * @param groups the root first, and each before those inside it
 */
public record Plan(
        List<GroupPlan> groups, List<NodePlan> nodes, List<ConnectionPlan> connections, List<ServicePlan> services) {

    /** The names of the root group's ports of one kind. */
    public List<String> rootPorts(NodePlan.Kind kind) {
        return nodes.stream()
                .filter(node -> node.kind() == kind
                        && node.groupId().equals(groups.getFirst().id()))
                .map(NodePlan::name)
                .toList();
    }
}
