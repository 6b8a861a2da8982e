package dev.millrace.cluster;

import dev.millrace.api.OutageException;
import dev.millrace.api.SharedMap;
import dev.millrace.api.Source;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Loop;
import dev.millrace.cluster.link.Topic;
import dev.millrace.cluster.queue.BalancedQueue;
import dev.millrace.cluster.queue.BalancedReceiver;
import dev.millrace.cluster.queue.BalancedSender;
import dev.millrace.cluster.queue.Handover;
import dev.millrace.engine.Engine;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.cluster.Term;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in a cluster that needs nothing but Kafka. Making it touches no network, and once it has joined it keeps
 * trying by itself, so a node starts and works on while Kafka is away. Close the engine first.
 */
public final class KafkaCluster implements Cluster, AutoCloseable {
    private final Kafka kafka;
    private final Consumer<String> warnings;
    private final Documents documents;
    private final Calls calls;
    private final SharedMaps sharedMaps;
    private final Members members;
    private final Deque<Loop> loops = new ArrayDeque<>();
    private final Handover handover;
    private volatile @Nullable Term term;

    /** @param warnings hears, again and again, why Kafka cannot be used */
    public KafkaCluster(ClusterOptions options, Consumer<String> warnings) {
        this.kafka = new Kafka(options);
        this.warnings = warnings;
        this.documents = new Documents(kafka, warnings);
        this.calls = new Calls(kafka, warnings);
        this.sharedMaps = new SharedMaps(calls);
        this.members = new Members(kafka);
        this.handover = new Handover(kafka, warnings);
    }

    /**
     * Begins to read the documents.
     *
     * @return completes when they are up to date; fails, with a message for users, if the secret or the format is not
     *     the cluster's, or Kafka turns this node away
     */
    public CompletableFuture<Boolean> connect() {
        documents.start();
        return documents.admitted();
    }

    /** Becomes a member, which answers calls and may be made the primary, once {@link #connect} has completed. */
    public void join(Engine engine) {
        join(engine.nodeId(), next -> {
            engine.setTerm(next);
            handover.receiveInto(next == null ? null : engine);
        });
    }

    /** As a member with no engine of its own, for measuring. */
    public void join(String nodeId, Consumer<@Nullable Term> terms) {
        var lease = new Lease(kafka, next -> {
            term = next;
            sharedMaps.setTerm(next);
            terms.accept(next);
        });
        var unused = documents.admitted().thenRun(() -> start(nodeId, lease));
    }

    /** @param number from 1 to 7 */
    public Document document(int number) {
        return documents.get(Objects.checkIndex(number - 1, Topic.DOCUMENTS.partitions() - 1) + 1);
    }

    public Calls calls() {
        return calls;
    }

    /** @throws OutageException if Kafka is away, which may take 10 s to find out */
    public List<Member> members() {
        return members.get();
    }

    /** Whether {@link #connect} has completed. */
    public boolean isAdmitted() {
        return documents.isAdmitted();
    }

    public boolean isPrimary() {
        Term current = term;
        return current != null && current.isHeld();
    }

    /** What waits in Kafka for a balanced connection, whether or not the flow still has that. */
    public BalancedQueue queue(String connectionId) {
        return new BalancedQueue(kafka, Topic.balanced(connectionId));
    }

    /**
     * Ends the engine's work, and gives all that is queued on this node to the cluster. Returns how many FlowFiles that was.
     *
     * @throws OutageException if Kafka is away; what has not been given stays in the data folder
     */
    public long retire(Engine engine) throws InterruptedException {
        requireAdmitted();
        return handover.send(engine);
    }

    @Override
    public Sender sender(ConnectionPlan connection) {
        return new BalancedSender(
                kafka, connection, this::requireAdmitted, () -> members.get().size());
    }

    @Override
    public Source<?> receiver(ConnectionPlan connection, IntSupplier limit) {
        return new BalancedReceiver(kafka, Topic.balanced(connection.id()), limit, documents::isAdmitted);
    }

    @Override
    public SharedMap shared(String name) {
        return sharedMaps.named(name);
    }

    @Override
    public void close() {
        documents.close();
        synchronized (loops) {
            documents.admitted().cancel(false);
            loops.forEach(Loop::close);
        }
        kafka.close();
    }

    private void start(String nodeId, Lease lease) {
        synchronized (loops) {
            loops.push(calls.start(nodeId));
            loops.push(lease.start(nodeId, warnings));
        }
    }

    /** With another secret, what this node sent could not be read. */
    private void requireAdmitted() {
        if (!documents.isAdmitted()) throw new OutageException("This node has not reached its cluster's Kafka yet.");
    }
}
