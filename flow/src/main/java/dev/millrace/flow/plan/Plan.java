package dev.millrace.flow.plan;

import java.util.List;

/**
 * A valid flow, ready for an engine: parameters are resolved, and components are constructed but not started. One
 * engine runs it, once.
 *
 * @param services those in use, each after the ones that it uses
 * @param groups the root first, and each before those inside it
 */
public record Plan(
        List<GroupPlan> groups, List<NodePlan> nodes, List<ConnectionPlan> connections, List<ServicePlan> services) {}
