package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a message that has failed on its own: it blocks its partition, or it is a dead letter. */
final class Verdicts {
    /** One failure may be chance. And a message that a broker refused can go to "failure" only at its second try. */
    private static final int TRIES = 2;

    private record Failed(long offset, int times, String cause) {}

    private final CulpritSearch search;
    private final Context context;
    private final Map<TopicPartition, Failed> failed = new HashMap<>();

    Verdicts(CulpritSearch search, Context context) {
        this.search = search;
        this.context = context;
    }

    /** Returns whether a message is suspected, so that the search decides when to try again. */
    boolean rolledBack(Poll poll, Throwable cause) {
        // A dead letter that cannot be delivered waits like any culprit, lest it keep the other partitions from their
        // turns.
        if (poll.deadLetters().isEmpty() && Failures.isCausedBy(cause, OutageException.class)) return false;
        search.failed(poll.spans(), System.nanoTime()).ifPresent(blocked -> judge(poll, cause, blocked));
        return !poll.spans().isEmpty() && isTheMessagesFault(cause);
    }

    private void judge(Poll poll, Throwable cause, String blocked) {
        boolean wasDeadLetter = !poll.deadLetters().isEmpty();
        TopicPartition partition = poll.spans().keySet().iterator().next();
        String words = Objects.requireNonNullElseGet(cause.getMessage(), cause::toString);
        if (!wasDeadLetter && context.deadLetterTopic() != null && isTheMessagesFault(cause)) {
            note(partition, requireNonNull(poll.spans().get(partition)).first(), words);
            return;
        }
        failed.remove(partition);
        String advice = wasDeadLetter
                ? "It cannot go to the dead-letter topic: "
                : "Route its failure onwards, give the group a \"Dead Letter Topic\", or move past it with \"millrace offsets\". The cause: ";
        context.report(
                Severity.ERROR, blocked + ", which is tried again while the other partitions go on. " + advice + words);
    }

    /** A full disk, a stopped step or the group's time-out says nothing about the message. */
    private static boolean isTheMessagesFault(Throwable cause) {
        return Failures.isCausedBy(cause, BadDataException.class)
                || !Failures.isCausedBy(cause, IOException.class, InterruptedException.class, OutOfMemoryError.class);
    }

    private void note(TopicPartition partition, long offset, String cause) {
        Failed before = failed.get(partition);
        int times = before != null && before.offset() == offset ? before.times() + 1 : 1;
        failed.put(partition, new Failed(offset, times, cause));
        search.hasten(partition, System.nanoTime());
    }

    /** What to send in place of processing this message again; null if it deserves another try. */
    @Nullable
    DeadLetter deadLetter(ConsumerRecord<byte[], byte[]> message, String group) {
        Failed known = failed.get(new TopicPartition(message.topic(), message.partition()));
        String topic = context.deadLetterTopic();
        if (topic == null || known == null || known.offset() != message.offset() || known.times() < TRIES) return null;
        return new DeadLetter(topic, message, group, known.cause());
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(failed::remove);
    }
}
