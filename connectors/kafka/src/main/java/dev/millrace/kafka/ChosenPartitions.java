package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.TopicPartition;

/**
 * Has a consumer group give its members the partitions that they ask for, each to one member only. A consumer that
 * assigned them to itself would be no member, and the broker could not fence a second reader. Kafka's client makes it.
 */
public final class ChosenPartitions implements ConsumerPartitionAssignor, Configurable {
    private static final String WANTED = "millrace.partitions";

    private PartitionList wanted = new PartitionList(List.of());

    /** Makes a consumer ask for these. Only the classic protocol leaves the assignment to the members. */
    static void askFor(PartitionList partitions, Map<String, Object> config) {
        config.put(WANTED, partitions);
        config.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
        config.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, Kafka3ConnectionService.SESSION_MILLIS);
        config.remove(ConsumerConfig.GROUP_REMOTE_ASSIGNOR_CONFIG);
        config.put(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, List.of(ChosenPartitions.class));
    }

    @Override
    public void configure(Map<String, ?> config) {
        wanted = (PartitionList) requireNonNull(config.get(WANTED));
    }

    /** The number is the version of what members tell each other: a bit for each partition that is wanted. */
    @Override
    public String name() {
        return "millrace-chosen-1";
    }

    @Override
    public List<RebalanceProtocol> supportedProtocols() {
        return List.of(RebalanceProtocol.COOPERATIVE);
    }

    @Override
    public ByteBuffer subscriptionUserData(Set<String> topics) {
        var bits = new BitSet();
        wanted.numbers().forEach(bits::set);
        return ByteBuffer.wrap(bits.toByteArray());
    }

    /** A partition stays with its latest owner. One that has none goes to the first member that asks for it. */
    @Override
    public GroupAssignment assign(Cluster metadata, GroupSubscription group) {
        var members = new TreeMap<>(group.groupSubscription());
        var owners = new HashMap<TopicPartition, String>();
        members.entrySet().stream()
                .sorted(Comparator.comparing(
                        member -> member.getValue().generationId().orElse(-1)))
                .forEach(member ->
                        member.getValue().ownedPartitions().forEach(owned -> owners.put(owned, member.getKey())));
        var assignments = new HashMap<String, Assignment>();
        members.forEach((member, subscription) -> {
            var given = new ArrayList<TopicPartition>();
            for (TopicPartition partition : wantedBy(subscription, metadata)) {
                if (owners.computeIfAbsent(partition, free -> member).equals(member)) given.add(partition);
            }
            assignments.put(member, new Assignment(given));
        });
        return new GroupAssignment(assignments);
    }

    private static List<TopicPartition> wantedBy(Subscription member, Cluster metadata) {
        BitSet numbers = BitSet.valueOf(member.userData());
        return member.topics().stream()
                .flatMap(topic -> numbers.stream().mapToObj(number -> new TopicPartition(topic, number)))
                .filter(partition -> metadata.partition(partition) != null)
                .toList();
    }
}
