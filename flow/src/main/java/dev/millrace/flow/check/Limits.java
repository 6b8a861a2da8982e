package dev.millrace.flow.check;

import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Sink;
import dev.millrace.api.Step;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.NodePlan;
import java.util.Optional;

/** What one node or connection takes from a guarantee, as a clause. */
final class Limits {
    private Limits() {}

    static Optional<String> loss(NodePlan node, Topology topology) {
        return Optional.ofNullable(node.step())
                .flatMap(Step::bestEffort)
                .or(() -> node.step() instanceof Processor processor && topology.statelessGroup(node) != null
                        ? processor.bestEffortWhenStateless()
                        : Optional.empty())
                .map(why -> node.path() + " can lose data: " + Transactions.clause(why));
    }

    static Optional<String> loss(ConnectionPlan connection, Topology topology) {
        if (connection.expiry().isZero()) return Optional.empty();
        return Optional.of(
                "FlowFiles expire between " + topology.node(connection.fromId()).path() + " and "
                        + topology.node(connection.toId()).path());
    }

    /** For data that no transaction covers. A node that has died or been cut off cannot say what it had worked off. */
    static Optional<String> balancing(ConnectionPlan connection, Topology topology) {
        if (connection.balance() == null) return Optional.empty();
        return Optional.of("in a cluster, what is balanced to "
                + topology.node(connection.toId()).path() + " can repeat on another node");
    }

    /** For a node in a transaction's group. Each message still arrives once, so this does not lower the level. */
    static Optional<String> state(NodePlan node) {
        return Optional.ofNullable(node.step())
                .filter(Step::keepsState)
                .map(step -> node.path() + " keeps its state outside the transaction, so a crash can set that back");
    }

    /** Whether it changes the world outside for the data that it is given. */
    static boolean acts(NodePlan node, Topology topology) {
        return node.step() instanceof Sink<?>
                || (node.step() instanceof Processor processor
                        && processor.purity() == Purity.EFFECT
                        && topology.isFed(node));
    }

    static String outside(NodePlan node) {
        return node.path() + " acts outside the transaction, and can repeat";
    }
}
