package dev.millrace.cli.demo;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Publishes charges from a thread of its own: a given number as fast as it can, or a steady stream without end. */
public final class Till implements AutoCloseable {
    private static final int PER_SECOND = 2000;

    private final AtomicInteger published = new AtomicInteger();
    private final CompletableFuture<@Nullable Void> finished;
    private volatile boolean closed;

    public Till(String brokers, String topic, @Nullable Integer count) {
        finished = CompletableFuture.runAsync(
                () -> publish(brokers, topic, count), task -> new Thread(task, "demo-till").start());
    }

    /** How many the broker has acknowledged. */
    public int published() {
        return published.get();
    }

    public boolean isFinished() {
        return finished.isDone();
    }

    /** Returns once all that it sends is acknowledged. */
    public void awaitFinished() {
        finished.join();
    }

    @Override
    public void close() {
        closed = true;
        awaitFinished();
    }

    private void publish(String brokers, String topic, @Nullable Integer count) {
        Map<String, Object> config = Map.of("bootstrap.servers", brokers, "batch.size", 128 << 10);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            long start = System.nanoTime();
            for (int number = 0; !closed && number < Objects.requireNonNullElse(count, Integer.MAX_VALUE); number++) {
                if (count == null)
                    LockSupport.parkNanos(start + number * 1_000_000_000L / PER_SECOND - System.nanoTime());
                var unused = producer.send(new ProducerRecord<>(topic, Charges.charge(number)), (sent, failure) -> {
                    if (failure == null) published.incrementAndGet();
                });
            }
        }
    }
}
