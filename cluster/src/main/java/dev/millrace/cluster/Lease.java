package dev.millrace.cluster;

import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Loop;
import dev.millrace.cluster.link.Topic;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this node in the members' consumer group. The one that is assigned the group's only partition is the primary: it
 * renews that lease every second, and holds terms under it.
 */
final class Lease implements ConsumerRebalanceListener {
    static final String CLIENT_PREFIX = "millrace-node-";

    private static final Duration SESSION = Duration.ofSeconds(8);

    /** Shorter than the session, so that the lease ends here before Kafka can give it to another node. */
    private static final Duration TRUSTED = Duration.ofSeconds(6);

    private static final Duration RENEWAL = Duration.ofSeconds(1);

    private final Kafka kafka;
    private final Consumer<@Nullable PrimaryTerm> terms;
    private volatile long trustedUntil = System.nanoTime();
    private @Nullable PrimaryTerm term;

    /** @param terms hears of each new term, and with null of its end */
    Lease(Kafka kafka, Consumer<@Nullable PrimaryTerm> terms) {
        this.kafka = kafka;
        this.terms = terms;
    }

    Loop start(String nodeId, Consumer<String> warnings) {
        return new Loop(
                "lease",
                () -> kafka.newMember(Topic.MEMBERS, CLIENT_PREFIX + nodeId, SESSION),
                this::hold,
                failure -> warnings.accept(kafka.explain(failure)));
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (!partitions.isEmpty()) endTerm();
    }

    private void hold(KafkaConsumer<byte[], byte[]> consumer) {
        consumer.subscribe(List.of(kafka.ensure(Topic.MEMBERS)), this);
        try {
            while (true) {
                // The partition holds nothing, so fetching from it would be idle traffic.
                consumer.pause(consumer.assignment());
                consumer.poll(term == null ? RENEWAL.dividedBy(4) : RENEWAL);
                if (term != null && term.isOver()) endTerm();
                if (renew(consumer) && term == null) beginTerm(consumer);
            }
        } finally {
            endTerm();
        }
    }

    /** Kafka takes the commit only from a member of the current generation, and counts it as a heartbeat. */
    private boolean renew(KafkaConsumer<byte[], byte[]> consumer) {
        if (consumer.assignment().isEmpty()) return false;
        long before = System.nanoTime();
        try {
            consumer.commitSync(
                    Map.of(consumer.assignment().iterator().next(), new OffsetAndMetadata(0)), TRUSTED.dividedBy(2));
        } catch (RebalanceInProgressException | CommitFailedException | RetriableException notNow) {
            return false;
        }
        trustedUntil = before + TRUSTED.toNanos();
        return true;
    }

    /** Opening a term fences every earlier one. A node that woke too late finds that out here, and gives way. */
    private void beginTerm(KafkaConsumer<byte[], byte[]> consumer) {
        var opened = new PrimaryTerm(kafka, () -> System.nanoTime() - trustedUntil < 0);
        term = opened;
        if (renew(consumer)) terms.accept(opened);
        else endTerm();
    }

    private void endTerm() {
        if (term == null) return;
        term.close();
        term = null;
        terms.accept(null);
    }
}
