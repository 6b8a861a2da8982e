package dev.millrace.flow.check;

import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/**
 * The guarantee of the paths from one origin to those of its ends that fare alike. An end is a step that writes data
 * out, or a node with no way on.
 *
 * @param limits clauses that say what keeps the level down or is not covered by it, the most serious first
 * @param provisional whether a step that has a say could not be made, so that the level may be another once it can
 */
public record Delivery(String from, List<String> to, Guarantee.Level level, List<String> limits, boolean provisional) {
    /** Of a plan, or of the draft of one. */
    public static List<Delivery> of(Plan plan) {
        var topology = new Topology(plan);
        var transactions = new Transactions(plan);
        var deliveries = new ArrayList<Delivery>();
        for (NodePlan node : plan.nodes()) {
            if (topology.isOrigin(node)) deliveries.addAll(new Trace(node, topology, transactions).deliveries());
        }
        return List.copyOf(deliveries);
    }
}
