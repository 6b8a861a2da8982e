package dev.millrace.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Finds the message that makes a flow roll back. The partitions of a failed batch are probed one at a time, with half as
 * many messages after each failure. A message that fails alone blocks its partition, and is tried again less and less
 * often while the others go on.
 */
final class CulpritSearch {
    private static final Duration FIRST_WAIT = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /**
     * @param last the culprit, if this partition has it, is at this offset or before
     * @param limit how many messages to try next
     * @param blockedFor zero until the culprit is known
     * @param due when to try, as {@link System#nanoTime}
     */
    private record Suspicion(long last, int limit, Duration blockedFor, long due) {}

    /** A batch to try on its own. */
    record Probe(TopicPartition partition, int limit) {}

    private final Map<TopicPartition, Suspicion> suspects = new LinkedHashMap<>();

    /** Notes that these messages failed together, and says so if that shows the culprit. */
    Optional<String> failed(Map<TopicPartition, Poll.Span> spans, long now) {
        String found = null;
        for (var entry : spans.entrySet()) {
            TopicPartition partition = entry.getKey();
            Poll.Span span = entry.getValue();
            Duration wait = Duration.ZERO;
            if (spans.size() == 1 && span.count() == 1) {
                wait = nextWait(suspects.get(partition));
                found = "Partition %d of topic \"%s\" is blocked by the message at offset %d"
                        .formatted(partition.partition(), partition.topic(), span.first());
            }
            // Among several partitions, most are innocent: one probe of the whole span clears each.
            int limit = spans.size() == 1 ? Math.ceilDiv(span.count(), 2) : span.count();
            suspects.put(partition, new Suspicion(span.last(), limit, wait, now + wait.toNanos()));
        }
        return Optional.ofNullable(found);
    }

    private static Duration nextWait(@Nullable Suspicion before) {
        if (before == null || before.blockedFor().isZero()) return FIRST_WAIT;
        return Collections.min(List.of(before.blockedFor().multipliedBy(2), LONGEST_WAIT));
    }

    /** Makes the partition's next probe due. */
    void hasten(TopicPartition partition, long now) {
        suspects.computeIfPresent(
                partition, (same, old) -> new Suspicion(old.last(), old.limit(), old.blockedFor(), now));
    }

    /** Notes that all before this offset is done with. */
    void passed(TopicPartition partition, long offset) {
        suspects.computeIfPresent(partition, (same, suspicion) -> offset > suspicion.last() ? null : suspicion);
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(suspects::remove);
    }

    /** A suspect is read only by a probe. */
    boolean suspects(TopicPartition partition) {
        return suspects.containsKey(partition);
    }

    @Nullable
    Probe dueProbe(long now) {
        for (var entry : suspects.entrySet()) {
            if (now - entry.getValue().due() >= 0)
                return new Probe(entry.getKey(), entry.getValue().limit());
        }
        return null;
    }
}
