package dev.millrace.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Asks Kafka who is in the members' group, at most once a second. */
final class Members {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Kafka kafka;
    private List<Member> known = List.of();
    private long askedAt = System.nanoTime() - FRESH_NANOS;

    Members(Kafka kafka) {
        this.kafka = kafka;
    }

    synchronized List<Member> get() {
        if (System.nanoTime() - askedAt < FRESH_NANOS) return known;
        String group = kafka.name(Topic.MEMBERS);
        ConsumerGroupDescription description;
        try {
            description = requireNonNull(Kafka.await(
                            kafka.admin().describeConsumerGroups(List.of(group)).all())
                    .get(group));
        } catch (GroupIdNotFoundException nobodyHasJoinedYet) {
            return List.of();
        } catch (KafkaException e) {
            throw kafka.outage(e);
        }
        // A node that was restarted is there twice, until its old session ends.
        var primaries = new TreeMap<String, Boolean>();
        description.members().stream()
                .filter(member -> member.clientId().startsWith(Lease.CLIENT_PREFIX))
                .forEach(member -> primaries.merge(
                        member.clientId().substring(Lease.CLIENT_PREFIX.length()),
                        !member.assignment().topicPartitions().isEmpty(),
                        Boolean::logicalOr));
        known = primaries.entrySet().stream()
                .map(entry -> new Member(entry.getKey(), entry.getValue()))
                .toList();
        askedAt = System.nanoTime();
        return known;
    }
}
