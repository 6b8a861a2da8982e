package dev.millrace.server.cluster;

import dev.millrace.api.OutageException;
import dev.millrace.cluster.KafkaCluster;
import dev.millrace.cluster.queue.BalancedQueue;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.server.watch.QueueStatistics;
import dev.millrace.server.watch.StepStatistics;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of the balanced connections that waits in Kafka, and so belongs to no node. */
final class KafkaQueues {
    private final KafkaCluster cluster;
    private final Reach reach;
    private final Workspace workspace;
    private final Supplier<List<String>> unbalanced;
    private final Map<String, BalancedQueue> queues = new ConcurrentHashMap<>();

    /** @param unbalanced the connections that were balanced once */
    KafkaQueues(KafkaCluster cluster, Reach reach, Workspace workspace, Supplier<List<String>> unbalanced) {
        this.cluster = cluster;
        this.reach = reach;
        this.workspace = workspace;
        this.unbalanced = unbalanced;
    }

    /** Empty if the connection has no topic. */
    Optional<BalancedQueue> of(String id) {
        return ids().contains(id) ? Optional.of(queue(id)) : Optional.empty();
    }

    boolean isReachable() {
        return reach.members().isPresent();
    }

    /** By connection, where anything waits; empty if Kafka is away. */
    Optional<Map<String, BalancedQueue.Size>> sizes() {
        Set<String> ids = ids();
        queues.keySet().retainAll(ids);
        if (!ids.isEmpty() && !isReachable()) return Optional.empty();
        var asked = new HashMap<String, CompletableFuture<BalancedQueue.Size>>();
        ids.forEach(id -> asked.put(id, CompletableFuture.supplyAsync(queue(id)::size, Thread::startVirtualThread)));
        var sizes = new HashMap<String, BalancedQueue.Size>();
        try {
            asked.forEach((id, size) -> sizes.put(id, size.join()));
        } catch (CompletionException e) {
            if (e.getCause() instanceof OutageException) return Optional.empty();
            throw e;
        }
        sizes.values().removeIf(size -> size.count() == 0);
        return Optional.of(sizes);
    }

    /** Its thresholds count for each node. */
    QueueStatistics describe(String id, BalancedQueue.Size size, Map<String, StepStatistics> steps, int nodes) {
        Snapshot flow = workspace.current();
        ConnectionPlan connection = flow.review().runnable().connections().stream()
                .filter(each -> each.id().equals(id))
                .findAny()
                .orElse(null);
        if (connection == null || connection.balance() == null) {
            return new QueueStatistics(
                    size.count(),
                    size.bytes(),
                    0,
                    0,
                    0,
                    size.oldest(),
                    "It is in Kafka, from when this connection was load balanced; balance it again to take it on",
                    connection == null);
        }
        StepStatistics next = steps.get(connection.toId());
        double fill =
                QueueStatistics.fill(connection, size.count() / Math.max(1, nodes), size.bytes() / Math.max(1, nodes));
        String obstacle =
                next == null || next.running() ? null : flow.index().describe(connection.toId()) + " is not running";
        return new QueueStatistics(size.count(), size.bytes(), 0, 0, fill, size.oldest(), obstacle, false);
    }

    private BalancedQueue queue(String id) {
        return queues.computeIfAbsent(id, cluster::queue);
    }

    private Set<String> ids() {
        Stream<String> balanced = workspace.current().review().runnable().connections().stream()
                .filter(each -> each.balance() != null)
                .map(ConnectionPlan::id);
        return Stream.concat(balanced, unbalanced.get().stream()).collect(Collectors.toSet());
    }
}
