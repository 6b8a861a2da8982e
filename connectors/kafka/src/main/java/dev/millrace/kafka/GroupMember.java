package dev.millrace.kafka;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One consumer in its group: which partitions it reads, and from where. Used by one thread, on which the engine's calls
 * to {@link #acknowledge} and {@link #rewind} may come from inside a poll.
 */
final class GroupMember implements ConsumerRebalanceListener, AutoCloseable {
    static final Duration CALL_LIMIT = Duration.ofSeconds(5);

    private static final Duration POLL_WAIT = Duration.ofMillis(100);

    /** A poll with the messages to process, in one list for each partition. */
    record Taken(Poll poll, List<List<ConsumerRecord<byte[], byte[]>>> messages) {}

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Context context;
    private final Topics topics;
    private final @Nullable PartitionList ownPartitions;
    private final Pulse pulse;
    private final Lag lag;
    private final Positioning positioning;
    private final Holdups holdups;
    private final OffsetCommits commits;
    private final CulpritSearch search = new CulpritSearch();
    private final Verdicts verdicts;

    private CulpritSearch.@Nullable Probe probe;
    /** All that was fetched for the last probe. */
    private ConsumerRecords<byte[], byte[]> probed = ConsumerRecords.empty();

    private boolean subscribed;
    private boolean joined;
    private boolean holding;
    private boolean leaving;
    private boolean searching;

    GroupMember(
            KafkaConsumer<byte[], byte[]> consumer,
            Topics topics,
            Reading reading,
            boolean startsAtEnd,
            Context context) {
        this.consumer = consumer;
        this.context = context;
        this.topics = topics;
        this.ownPartitions = reading.partitions();
        this.pulse = new Pulse(consumer);
        this.lag = new Lag(consumer, context);
        this.positioning = new Positioning(consumer, context.clock(), reading.startFrom(), startsAtEnd);
        this.holdups = new Holdups(consumer, positioning, context);
        this.commits = new OffsetCommits(consumer, context, reading.commitMode());
        this.verdicts = new Verdicts(search, context);
    }

    @Nullable
    Taken take() {
        holding = false;
        if (!subscribed) subscribe();
        // A probe shows something only if it commits or fails alone.
        if (probe != null || search.dueProbe(System.nanoTime()) != null) context.settle();
        probe = search.dueProbe(System.nanoTime());
        var starts = positioning.place();
        holdups.reportIfDue();
        if (!starts.isEmpty())
            return new Taken(new Poll(Map.of(), starts, consumer.groupMetadata(), List.of()), List.of());
        ConsumerRecords<byte[], byte[]> records = recall();
        if (records.isEmpty()) records = poll(POLL_WAIT);
        probed = probe == null ? ConsumerRecords.empty() : records;
        if (!records.nextOffsets().isEmpty()) return taken(records);
        pulse.check();
        // Retention may have removed the suspected messages.
        if (probe != null) search.passed(probe.partition(), consumer.position(probe.partition(), CALL_LIMIT));
        return null;
    }

    /**
     * What a poll would give the probe, if the last one fetched that already. A new fetch would have to wait for the idle
     * one that the client has sent ahead, at each step of a search.
     */
    private ConsumerRecords<byte[], byte[]> recall() {
        if (probed.isEmpty()) return ConsumerRecords.empty();
        hold();
        holding = false;
        if (probe == null || !isWanted(probe.partition())) return ConsumerRecords.empty();
        TopicPartition partition = probe.partition();
        var fetched = probed.records(partition);
        long position = consumer.position(partition, CALL_LIMIT);
        var left = fetched.stream()
                .dropWhile(message -> message.offset() < position)
                .toList();
        if (left.isEmpty() || fetched.getFirst().offset() > position) return ConsumerRecords.empty();
        consumer.seek(partition, probed.nextOffsets().get(partition));
        return new ConsumerRecords<>(Map.of(partition, left), probed.nextOffsets());
    }

    private void subscribe() {
        if (ownPartitions != null) {
            for (String topic : topics.names())
                ownPartitions.checkExistIn(
                        topic, consumer.partitionsFor(topic, CALL_LIMIT).size());
        }
        topics.subscribe(consumer, this);
        subscribed = true;
    }

    private void reportChosenButTaken(PartitionList chosen) {
        Set<TopicPartition> owned = consumer.assignment();
        List<TopicPartition> taken = topics.names().stream()
                .flatMap(topic -> chosen.numbers().stream().map(number -> new TopicPartition(topic, number)))
                .filter(partition -> !owned.contains(partition))
                .toList();
        if (taken.isEmpty()) return;
        context.report(
                Severity.WARN,
                "Another member of the consumer group reads " + taken + ". This one takes over when that leaves.");
    }

    private Taken taken(ConsumerRecords<byte[], byte[]> records) {
        ConsumerGroupMetadata member = consumer.groupMetadata();
        var next = new HashMap<>(records.nextOffsets());
        var spans = new HashMap<TopicPartition, Poll.Span>();
        var messages = new ArrayList<List<ConsumerRecord<byte[], byte[]>>>();
        var deadLetters = new ArrayList<DeadLetter>();
        for (TopicPartition partition : records.partitions()) {
            var taken = records.records(partition);
            if (probe != null && taken.size() > probe.limit()) {
                var rest = taken.get(probe.limit());
                var position = new OffsetAndMetadata(rest.offset(), rest.leaderEpoch(), "");
                consumer.seek(partition, position);
                next.put(partition, position);
                taken = taken.subList(0, probe.limit());
            }
            spans.put(partition, Poll.Span.of(taken));
            DeadLetter letter =
                    probe != null && taken.size() == 1 ? verdicts.deadLetter(taken.getFirst(), member.groupId()) : null;
            if (letter == null) messages.add(taken);
            else deadLetters.add(letter);
        }
        return new Taken(new Poll(spans, next, member, deadLetters), messages);
    }

    /** Stays in the group without taking anything. */
    void hold() {
        holding = true;
        if (subscribed) poll(Duration.ZERO);
    }

    private ConsumerRecords<byte[], byte[]> poll(Duration wait) {
        commits.send();
        lag.reportIfDue();
        pauseUnwanted();
        try {
            return consumer.poll(wait);
        } catch (NoOffsetForPartitionException e) {
            // "Start From" has yet to have its say.
            if (positioning.unplaced().containsAll(e.partitions())) return ConsumerRecords.empty();
            throw e;
        }
    }

    private void pauseUnwanted() {
        Set<TopicPartition> paused = consumer.paused();
        var toPause = new ArrayList<TopicPartition>();
        var toResume = new ArrayList<TopicPartition>();
        for (TopicPartition partition : consumer.assignment()) {
            boolean wanted = isWanted(partition);
            if (wanted == paused.contains(partition)) (wanted ? toResume : toPause).add(partition);
        }
        if (!toPause.isEmpty()) consumer.pause(toPause);
        if (!toResume.isEmpty()) consumer.resume(toResume);
    }

    private boolean isWanted(TopicPartition partition) {
        if (holding || positioning.unplaced().contains(partition)) return false;
        return probe == null ? !search.suspects(partition) : probe.partition().equals(partition);
    }

    /** The messages are safe. If a transaction has not committed their offsets, this does. */
    void acknowledge(Poll poll, boolean committed) {
        poll.next().forEach((partition, next) -> search.passed(partition, next.offset()));
        poll.deadLetters().forEach(letter -> context.report(Severity.WARN, letter.toString()));
        if (!committed) commits.add(poll.next());
    }

    /** Offers the messages again. */
    void rewind(Poll poll, Throwable cause) {
        searching = !leaving && verdicts.rolledBack(poll, cause);
        Set<TopicPartition> owned = consumer.assignment();
        for (TopicPartition partition : poll.next().keySet()) {
            if (!owned.contains(partition)) continue;
            Poll.Span span = poll.spans().get(partition);
            if (span != null) consumer.seek(partition, span.first());
            positioning.doubt(partition);
        }
        pauseUnwanted();
    }

    /** Whether the last rollback is put down to a message, as opposed to an outage. */
    boolean isSearching() {
        return searching;
    }

    boolean isDry() {
        return joined && positioning.unplaced().isEmpty() && lag.isNone();
    }

    boolean ownsNothing() {
        return consumer.assignment().isEmpty();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        joined = true;
        if (ownPartitions != null) reportChosenButTaken(ownPartitions);
        positioning.assigned(partitions);
        pauseUnwanted();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (!leaving) context.settle();
        commits.sendAndWait();
        release(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (!leaving) {
            context.report(
                    Severity.WARN,
                    "The consumer group has dropped this member, which it did not hear from in time. The next owner of "
                            + partitions + " goes on from the last commit.");
            leaving = true;
            try {
                context.abandon("the consumer group gave partitions " + partitions + " to another member");
            } finally {
                leaving = false;
            }
        }
        release(partitions);
    }

    private void release(Collection<TopicPartition> partitions) {
        joined = false;
        probe = null;
        positioning.forget(partitions);
        commits.forget(partitions);
        search.forget(partitions);
        verdicts.forget(partitions);
        lag.withdraw(partitions);
    }

    /** Leaves the group, so that the others need not wait for a time-out. The engine has settled every poll by now. */
    @Override
    public void close() {
        leaving = true;
        consumer.close(CloseOptions.timeout(CALL_LIMIT));
    }
}
