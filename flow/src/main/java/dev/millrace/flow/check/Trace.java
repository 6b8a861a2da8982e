package dev.millrace.flow.check;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.TransactionalSink;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.stateless.StatelessExit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows one origin's data, carrying each limit that it meets on to the nodes behind it. */
final class Trace {
    /** Keeps the work linear, and the report readable. */
    private static final int MOST_OF_A_KIND = 3;

    private final NodePlan origin;
    private final Topology topology;
    private final Transactions.Offer offer;
    private final Set<String> joined = new HashSet<>();
    private final boolean transactionInDoubt;
    private final Map<String, Met> met = new LinkedHashMap<>();

    /** What lies on the ways to a node. */
    private record Met(List<String> losses, List<String> states, boolean unmade) {
        static final Met NOTHING = new Met(List.of(), List.of(), false);

        Met and(Met other) {
            if (other.equals(NOTHING)) return this;
            return new Met(union(losses, other.losses), union(states, other.states), unmade || other.unmade);
        }

        private static List<String> union(List<String> first, List<String> second) {
            if (second.isEmpty() || first.size() == MOST_OF_A_KIND) return first;
            return Stream.concat(first.stream(), second.stream())
                    .distinct()
                    .limit(MOST_OF_A_KIND)
                    .toList();
        }
    }

    private record Verdict(Guarantee.Level level, List<String> limits, boolean provisional) {}

    Trace(NodePlan origin, Topology topology, Transactions transactions) {
        this.origin = origin;
        this.topology = topology;
        this.offer = transactions.offer(origin);
        this.transactionInDoubt = transactions.hasUnmadeStep(topology.statelessGroup(origin));
        for (NodePlan sink : offer.sinks()) joined.add(sink.id());
    }

    List<Delivery> deliveries() {
        spread();
        var ends = new LinkedHashMap<Verdict, List<String>>();
        met.forEach((id, onTheWay) -> {
            NodePlan node = topology.node(id);
            if (isEnd(node))
                ends.computeIfAbsent(judge(node, onTheWay), key -> new ArrayList<>())
                        .add(node.path());
        });
        var deliveries = new ArrayList<Delivery>();
        ends.forEach((verdict, paths) -> deliveries.add(new Delivery(
                origin.path(), List.copyOf(paths), verdict.level(), verdict.limits(), verdict.provisional())));
        return deliveries;
    }

    private void spread() {
        met.put(origin.id(), at(origin, topology));
        var changed = new ArrayDeque<>(List.of(origin));
        for (NodePlan node = changed.poll(); node != null; node = changed.poll()) {
            Met here = requireNonNull(met.get(node.id()));
            for (ConnectionPlan connection : topology.leaving(node)) {
                NodePlan next = topology.node(connection.toId());
                Met before = met.get(next.id());
                Met arriving = Limits.loss(connection, topology)
                        .map(loss -> here.and(new Met(List.of(loss), List.of(), false)))
                        .orElse(here);
                Met after = before == null ? arriving.and(at(next, topology)) : before.and(arriving);
                if (after.equals(before)) continue;
                met.put(next.id(), after);
                changed.add(next);
            }
        }
    }

    private static Met at(NodePlan node, Topology topology) {
        Optional<String> loss = Limits.loss(node, topology);
        Optional<String> state = Limits.state(node);
        if (loss.isEmpty() && state.isEmpty() && !Topology.isUnmade(node)) return Met.NOTHING;
        return new Met(loss.stream().toList(), state.stream().toList(), Topology.isUnmade(node));
    }

    private boolean isEnd(NodePlan node) {
        // What reaches a failure port goes back to its source.
        if (node.id().equals(origin.id()) || node.kind() == NodePlan.Kind.FAILURE_PORT) return false;
        // The exit of an ExecuteStateless stands for a failure port, or for its output, which counts where that leads.
        if (node.step() instanceof StatelessExit) return false;
        if (Limits.acts(node, topology)) return true;
        for (ConnectionPlan connection : topology.leaving(node)) {
            if (!connection.toId().equals(node.id())) return false;
        }
        return true;
    }

    private Verdict judge(NodePlan end, Met onTheWay) {
        boolean once = joined.contains(end.id());
        var limits = new ArrayList<>(onTheWay.losses());
        limits.addAll(once ? onTheWay.states() : whyItCanRepeat(end));
        Guarantee.Level level = once ? Guarantee.Level.EXACTLY_ONCE : Guarantee.Level.AT_LEAST_ONCE;
        return new Verdict(
                onTheWay.losses().isEmpty() ? level : Guarantee.Level.BEST_EFFORT,
                List.copyOf(limits),
                onTheWay.unmade() || (transactionInDoubt && !once));
    }

    private List<String> whyItCanRepeat(NodePlan end) {
        if (joined.isEmpty()) return transactionInDoubt ? List.of() : offer.obstacles();
        if (Topology.isUnmade(end)) return List.of();
        if (end.kind() == NodePlan.Kind.OUTPUT_PORT
                || !Objects.equals(topology.statelessGroup(end), topology.statelessGroup(origin))) {
            return List.of("what leaves the stateless group can repeat");
        }
        Optional<String> obstacle = end.step() instanceof TransactionalSink<?> sink
                ? sink.obstacle(requireNonNull(topology.source(origin)))
                : Optional.empty();
        return List.of(obstacle.map(why -> end.path() + " cannot join the transaction: " + Transactions.clause(why))
                .orElseGet(() -> Limits.outside(end)));
    }
}
