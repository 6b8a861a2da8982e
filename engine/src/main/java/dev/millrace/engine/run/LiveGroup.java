package dev.millrace.engine.run;

import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.TransactionalSink;
import dev.millrace.engine.store.Store;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process group while it runs. */
final class LiveGroup {
    final GroupPlan plan;
    final @Nullable LiveGroup parent;

    /** The stateless group that this one is, or is inside. */
    final @Nullable LiveGroup scope;

    /** Keeps FlowFile Concurrency and Batch Output. A stateless run keeps them by itself. */
    final @Nullable Gate gate;

    /** Its nodes and those of the groups inside it. */
    final List<Node> nodes = new ArrayList<>();

    /** The connections inside it, at any depth. */
    final List<Link> links = new ArrayList<>();

    /** For a stateless group, the connections by which data leaves its runs. */
    final List<Link> exits = new ArrayList<>();

    volatile @Nullable Transaction transaction;

    private @Nullable List<Node> members;

    LiveGroup(GroupPlan plan, @Nullable LiveGroup parent, Store store) {
        this.plan = plan;
        this.parent = parent;
        this.scope = parent != null && parent.scope != null ? parent.scope : plan.stateless() != null ? this : null;
        this.gate = scope == null && plan.admission() != GroupPlan.Admission.UNBOUNDED ? new Gate(this, store) : null;
    }

    /** The source of an exactly-once group, then the sinks that share its transaction; otherwise none. */
    List<Node> transactionMembers() {
        if (members == null) {
            GroupPlan.Stateless stateless = plan.stateless();
            String source = stateless == null ? null : stateless.transactionSource();
            members = stateless == null || source == null
                    ? List.of()
                    : Stream.concat(Stream.of(source), stateless.transactionSinks().stream())
                            .flatMap(id ->
                                    nodes.stream().filter(node -> node.id().equals(id)))
                            .toList();
        }
        return members;
    }

    /** Ties the sinks to the source, once they have started. */
    void joinTransaction() {
        List<Node> all = transactionMembers();
        if (transaction != null || all.isEmpty() || !all.getFirst().station.started) return;
        var sinks = new ArrayList<TransactionalSink<?>>();
        all.subList(1, all.size()).forEach(node -> sinks.add((TransactionalSink<?>) node.step));
        transaction = sinks.getFirst().join((Source<?>) all.getFirst().step, sinks);
    }

    /** Whether data leaves the flow by this port. */
    boolean isRootExit(NodePlan port) {
        return parent == null && port.kind() == NodePlan.Kind.OUTPUT_PORT;
    }

    boolean isBatchExit(Node node) {
        return node.group == this && node.isExit() && plan.batchOutput();
    }

    /** NiFi's attributes for a batch that is let out: how many FlowFiles wait at each output port. */
    Map<String, String> batchAttributes(Function<Node, Long> waiting) {
        var attributes = new LinkedHashMap<String, String>();
        for (Node node : nodes) {
            if (isBatchExit(node))
                attributes.put(
                        "batch.output." + node.plan.name(), waiting.apply(node).toString());
        }
        return attributes;
    }

    /** This group and those around it. */
    List<LiveGroup> lineage() {
        var groups = new ArrayList<LiveGroup>();
        for (LiveGroup group = this; group != null; group = group.parent) groups.add(group);
        return groups;
    }
}
