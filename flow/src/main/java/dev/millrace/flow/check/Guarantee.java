package dev.millrace.flow.check;

import dev.millrace.api.TransactionalSink;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What becomes of one source's data after a crash: the weakest promise of all the ways that it can take.
 *
 * @param limits clauses that say what keeps the level down or is not covered by it, the most serious first
 * @param exactlyOnceTo the paths of the sinks that share the source's transaction; the level may be lower for others
 */
public record Guarantee(
        String sourceId, String sourcePath, Level level, List<String> limits, List<String> exactlyOnceTo) {
    /** The weakest first. */
    public enum Level {
        BEST_EFFORT,
        AT_LEAST_ONCE,
        EXACTLY_ONCE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** One for each enabled source, and each input port of the root. */
    public static List<Guarantee> of(Plan plan) {
        var topology = new Topology(plan);
        var transactions = new Transactions(plan);
        var guarantees = new ArrayList<Guarantee>();
        for (NodePlan node : plan.nodes()) {
            if (topology.isOrigin(node)) guarantees.add(of(node, transactions.offer(node), topology));
        }
        return List.copyOf(guarantees);
    }

    private static Guarantee of(NodePlan source, Transactions.Offer offer, Topology topology) {
        List<NodePlan> reached = topology.downstream(source);
        var losses = new ArrayList<String>();
        for (NodePlan node : reached) {
            Limits.loss(node, topology).ifPresent(losses::add);
            for (ConnectionPlan connection : topology.leaving(node))
                Limits.loss(connection, topology).ifPresent(losses::add);
        }
        var states = new ArrayList<String>();
        var repeats = new ArrayList<>(offer.obstacles());
        GroupPlan group = topology.statelessGroup(source);
        if (group != null && !offer.sinks().isEmpty()) {
            for (NodePlan node : reached) {
                if (!group.equals(topology.statelessGroup(node))) continue;
                repeat(node, group, topology).ifPresent(repeats::add);
                Limits.state(node).ifPresent(states::add);
            }
        }
        if (!repeats.isEmpty())
            reached.forEach(node -> topology.leaving(node)
                    .forEach(
                            connection -> Limits.balancing(connection, topology).ifPresent(repeats::add)));
        Level level =
                !losses.isEmpty() ? Level.BEST_EFFORT : repeats.isEmpty() ? Level.EXACTLY_ONCE : Level.AT_LEAST_ONCE;
        List<String> limits =
                Stream.of(losses, repeats, states).flatMap(List::stream).toList();
        return new Guarantee(
                source.id(),
                source.path(),
                level,
                limits,
                offer.sinks().stream().map(NodePlan::path).toList());
    }

    /** What a node of a transaction's group does that the transaction does not cover. */
    private static Optional<String> repeat(NodePlan node, GroupPlan group, Topology topology) {
        if (Limits.acts(node, topology) && !(node.step() instanceof TransactionalSink<?>))
            return Optional.of(Limits.outside(node));
        boolean leaves = node.kind() == NodePlan.Kind.OUTPUT_PORT
                && node.groupId().equals(group.id())
                && !topology.leaving(node).isEmpty();
        return leaves ? Optional.of("what leaves by the port " + node.path() + " can repeat") : Optional.empty();
    }

    @Override
    public String toString() {
        return sourcePath + ": " + level + (limits.isEmpty() ? "" : " (" + String.join("; ", limits) + ")");
    }
}
