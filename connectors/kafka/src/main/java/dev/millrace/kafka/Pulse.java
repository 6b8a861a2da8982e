package dev.millrace.kafka;

import java.time.Duration;
import java.util.function.DoubleSupplier;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.TimeoutException;

/** Tells an absent cluster from an idle one. A consumer's poll returns nothing in both cases. */
final class Pulse {
    private static final Duration FIRST_SILENCE = Duration.ofSeconds(2);
    /** Longer than the heartbeats of both group protocols. */
    private static final Duration LATER_SILENCE = Duration.ofSeconds(6);

    private static final Duration QUESTION_LIMIT = Duration.ofSeconds(2);

    private final KafkaConsumer<?, ?> consumer;
    private final DoubleSupplier responses;
    private double counted;
    private long heardAt = System.nanoTime();
    private boolean away;

    Pulse(KafkaConsumer<?, ?> consumer) {
        this.consumer = consumer;
        this.responses = ClientMetrics.find(consumer.metrics(), "consumer-metrics", "response-total");
    }

    /** Call after an empty poll. Throws {@link TimeoutException} for as long as no broker answers. */
    void check() {
        double count = responses.getAsDouble();
        if (count != counted) {
            counted = count;
            heardAt = System.nanoTime();
            away = false;
        }
        if (System.nanoTime() - heardAt < (counted == 0 ? FIRST_SILENCE : LATER_SILENCE).toNanos()) return;
        // A member that waits for its group to form hears nothing either, so ask before judging.
        away = away || !answers();
        if (away) throw new TimeoutException("no broker has replied to the consumer");
    }

    private boolean answers() {
        try {
            consumer.listTopics(QUESTION_LIMIT);
            return true;
        } catch (TimeoutException silent) {
            return false;
        }
    }
}
