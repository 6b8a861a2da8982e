package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Shows and moves a consumer's offsets from outside its flow. Its methods throw {@link OutageException} if the cluster does
 * not serve them, and {@link BadDataException} for what cannot be done.
 */
public final class GroupOffsets implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(10);

    /**
     * @param committed null if the group has no offset here
     * @param start the offset of the oldest message
     * @param end the offset of the next message that the consumer could see
     */
    public record Row(String topic, int partition, @Nullable Long committed, long start, long end) {
        /** How many offsets are left to read; null if that depends on where the group will start. */
        public @Nullable Long lag() {
            return committed == null ? null : Math.max(0, end - Math.max(start, committed));
        }
    }

    /** A partition as it is, and the offset that it is to have. */
    public record Move(Row row, long offset) {}

    private final KafkaConnectionService cluster;
    private final String group;
    private final Topics topics;
    private final @Nullable PartitionList only;
    private final KafkaConsumer<?, ?> consumer;
    private final Admin admin;

    GroupOffsets(KafkaConnectionService cluster, String group, Topics topics, @Nullable PartitionList only) {
        this.cluster = cluster;
        this.group = group;
        this.topics = topics;
        this.only = only;
        Map<String, Object> config = cluster.consumerConfig();
        config.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
        config.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) LIMIT.toMillis());
        config.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, (int) LIMIT.toMillis());
        this.consumer = ask(() -> Clients.consumer(cluster, config));
        this.admin = ask(() -> Clients.admin(cluster, config));
    }

    public String group() {
        return group;
    }

    /** How many consumers are in the group now. */
    public int members() {
        return ask(() -> {
            try {
                var described =
                        answer(admin.describeConsumerGroups(List.of(group)).all());
                return requireNonNull(described.get(group)).members().size();
            } catch (GroupIdNotFoundException neverUsed) {
                return 0;
            }
        });
    }

    /** A row for each partition that the step reads, in order. */
    public List<Row> rows() {
        return ask(() -> {
            List<TopicPartition> partitions = partitions();
            var committed = answer(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
            var starts = consumer.beginningOffsets(partitions, LIMIT);
            var ends = consumer.endOffsets(partitions, LIMIT);
            var rows = new ArrayList<Row>();
            for (TopicPartition place : partitions) {
                OffsetAndMetadata done = committed.get(place);
                rows.add(new Row(
                        place.topic(),
                        place.partition(),
                        done == null ? null : done.offset(),
                        requireNonNull(starts.get(place)),
                        requireNonNull(ends.get(place))));
            }
            return rows;
        });
    }

    /** What a reset to the position would do. It changes nothing. */
    public List<Move> plan(Position position, Instant now) {
        var rows = new LinkedHashMap<TopicPartition, Row>();
        for (Row row : rows()) rows.put(new TopicPartition(row.topic(), row.partition()), row);
        if (position instanceof Position.Offsets given) {
            for (Position.Offset offset : given.offsets()) checkNamesOne(offset, rows.keySet());
        }
        var offsets = ask(() -> position.offsets(consumer, rows.keySet(), now, LIMIT));
        var moves = new ArrayList<Move>();
        rows.forEach((partition, row) -> {
            Long offset = offsets.get(partition);
            if (offset != null) moves.add(new Move(row, offset));
        });
        return moves;
    }

    /** The broker, too, refuses this while the group has members, so one that joins meanwhile is not overwritten. */
    public void reset(List<Move> moves) {
        if (members() > 0) {
            throw new BadDataException(
                    "the group \"" + group
                            + "\" is in use. Stop the flow and any other members first. One that was killed stays a member until its session times out.");
        }
        var offsets = new HashMap<TopicPartition, OffsetAndMetadata>();
        for (Move move : moves)
            offsets.put(
                    new TopicPartition(move.row().topic(), move.row().partition()),
                    new OffsetAndMetadata(move.offset()));
        ask(() -> answer(admin.alterConsumerGroupOffsets(group, offsets).all().thenApply(done -> true)));
    }

    private List<TopicPartition> partitions() {
        var known = new TreeMap<>(consumer.listTopics(LIMIT));
        for (String name : topics.names()) {
            if (!known.containsKey(name)) throw new OutageException(Failures.missingTopic(cluster, name));
        }
        var partitions = new ArrayList<TopicPartition>();
        known.forEach((topic, all) -> {
            for (int number = 0; number < all.size() && topics.include(topic); number++) {
                if (only == null || only.numbers().contains(number)) partitions.add(new TopicPartition(topic, number));
            }
        });
        return partitions;
    }

    private static void checkNamesOne(Position.Offset offset, Set<TopicPartition> partitions) {
        long count = partitions.stream().filter(offset::isIn).count();
        String named = "partition " + offset.partition()
                + (offset.topic() == null ? "" : " of topic \"" + offset.topic() + "\"");
        if (count == 0) throw new BadDataException("the step reads no " + named + ".");
        if (count > 1) throw new BadDataException("several topics have a " + named + ". Write TOPIC:PARTITION=OFFSET.");
    }

    private <T> T ask(Supplier<T> question) {
        try {
            return question.get();
        } catch (KafkaException e) {
            throw new OutageException(Failures.describe(cluster, e), e);
        }
    }

    private static <T> T answer(KafkaFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException failure ? failure : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
