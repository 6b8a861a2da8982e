package dev.millrace.testkit.cases;

import dev.millrace.api.Service;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ServicePlan;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A plan, and what became of each member of its flow. Services that nothing uses are left out. */
record Cast(Plan plan, Map<Member, NodePlan> nodes, Map<Member, Service> services) {
    static Cast of(Member root, Plan plan) {
        Map<String, NodePlan> nodesById = plan.nodes().stream().collect(Collectors.toMap(NodePlan::id, node -> node));
        Map<String, Service> servicesById =
                plan.services().stream().collect(Collectors.toMap(ServicePlan::id, ServicePlan::service));
        var ids = new HashSet<>(nodesById.keySet());
        ids.addAll(servicesById.keySet());
        plan.groups().forEach(group -> ids.add(group.id()));

        var nodes = new LinkedHashMap<Member, NodePlan>();
        var services = new LinkedHashMap<Member, Service>();
        for (Member member : root.descendants().toList()) {
            NodePlan node = nodesById.get(member.idAmong(ids));
            Service service = servicesById.get(member.idAmong(ids));
            if (node != null) nodes.put(member, node);
            if (service != null) services.put(member, service);
        }
        return new Cast(plan, nodes, services);
    }
}
