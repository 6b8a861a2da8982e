package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** One FlowFile on its way to Kafka. */
final class Delivery {
    private final Publication publication;
    private final Destinations destinations;
    private final boolean rollsBack;
    private final List<Tally> topics = new ArrayList<>(1);
    private @Nullable String problem;

    private Answers answers = new Answers();

    /** What the producer has reported, on its own thread, about one try at sending the messages. */
    private static final class Answers {
        final AtomicLong acknowledged = new AtomicLong();
        volatile @Nullable Exception refusal;
    }

    /** The messages for one topic. */
    private static final class Tally {
        final String topic;
        final int partitions;
        final @Nullable List<Integer> unreserved;
        long count;

        Tally(String topic, int partitions, @Nullable List<Integer> unreserved) {
            this.topic = topic;
            this.partitions = partitions;
            this.unreserved = unreserved;
        }
    }

    Delivery(Publication publication, Destinations destinations, boolean rollsBack) {
        this.publication = publication;
        this.destinations = destinations;
        this.rollsBack = rollsBack;
    }

    /**
     * Goes through the messages without sending any, and gives the FlowFile up if one cannot be sent. Later would be too
     * late: what was sent cannot be taken back singly, and a failed send ruins its transaction.
     */
    void check(Publisher publisher, @Nullable Consumer<Message> moreChecks) throws IOException {
        try {
            publication.messages().countByDestination((to, count) -> {
                Tally tally = tally(to.topic(), publisher);
                to.check(tally.partitions);
                tally.count += count;
            });
            if (moreChecks != null) publication.messages().forEach(moreChecks);
        } catch (BadDataException e) {
            giveUp(e);
        }
    }

    /** Sends the messages without waiting for answers, unless it has been given up. */
    void send(Publisher publisher, BiConsumer<Message, Exception> onRefusal) throws IOException {
        if (problem != null) return;
        var current = new Answers();
        answers = current;
        publication.messages().forEach(message -> {
            String topic = message.to().topic();
            Tally tally = tally(topic, publisher);
            Integer partition = destinations.partition(message, tally.partitions, tally.unreserved);
            var record = new ProducerRecord<>(topic, partition, message.key(), message.value(), message.headers());
            publisher.send(record, exception -> {
                if (exception == null) {
                    current.acknowledged.incrementAndGet();
                } else if (Failures.isRefusal(exception)) {
                    current.refusal = exception;
                    onRefusal.accept(message, exception);
                }
            });
        });
    }

    private Tally tally(String topic, Publisher publisher) {
        for (int i = 0; i < topics.size(); i++) {
            if (topics.get(i).topic.equals(topic)) return topics.get(i);
        }
        int partitions = publisher.partitions(topic, destinations.isFixed(topic));
        topics.add(new Tally(topic, partitions, destinations.unreserved(topic, partitions)));
        return topics.getLast();
    }

    /** Marks the FlowFile for "failure", or throws if the step rolls back instead. */
    void giveUp(BadDataException reason) {
        if (rollsBack) throw new BadDataException("Cannot publish " + file() + ": " + reason.getMessage(), reason);
        problem = reason.getMessage();
    }

    FlowFile file() {
        return publication.file();
    }

    /** Why it was given up. */
    @Nullable
    String problem() {
        return problem;
    }

    @Nullable
    Exception refusal() {
        return answers.refusal;
    }

    boolean isAcknowledged() {
        return answers.acknowledged.get() == count();
    }

    long count() {
        long count = 0;
        for (Tally tally : topics) count += tally.count;
        return count;
    }

    void forEachTopic(BiConsumer<String, Long> action) {
        for (Tally tally : topics) action.accept(tally.topic, tally.count);
    }
}
