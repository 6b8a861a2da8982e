package dev.millrace.kafka;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * What one poll of a consumer took.
 *
 * @param spans the messages of each partition that gave any
 * @param next the offsets to commit. They come from the consumer, so they pass over markers and aborted messages too.
 * @param member who the consumer was in its group at the time, which is what lets the broker fence a zombie
 * @param deadLetters those of the messages that are set aside instead of processed
 */
record Poll(
        Map<TopicPartition, Span> spans,
        Map<TopicPartition, OffsetAndMetadata> next,
        ConsumerGroupMetadata member,
        List<DeadLetter> deadLetters) {
    /** The offsets of the first and last message, and the number of messages. */
    record Span(long first, long last, int count) {
        static Span of(List<? extends ConsumerRecord<?, ?>> messages) {
            return new Span(messages.getFirst().offset(), messages.getLast().offset(), messages.size());
        }

        Span then(Span later) {
            return new Span(first, later.last, count + later.count);
        }
    }

    /**
     * Several polls, oldest first, as one. It has the oldest's membership: a broker checks that a member is current, not
     * that it owns a partition, so an old batch must never be committed in a newer generation's name.
     */
    static Poll join(List<Poll> polls) {
        var spans = new HashMap<TopicPartition, Span>();
        var next = new HashMap<TopicPartition, OffsetAndMetadata>();
        var deadLetters = new ArrayList<DeadLetter>();
        for (Poll poll : polls) {
            deadLetters.addAll(poll.deadLetters);
            poll.spans.forEach((partition, span) -> spans.merge(partition, span, Span::then));
            next.putAll(poll.next);
        }
        return new Poll(spans, next, polls.getFirst().member, deadLetters);
    }
}
