package dev.millrace.cluster.link;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jspecify.annotations.Nullable;

/** A thread that works with a consumer until it is closed, and after any failure begins again with a new one. */
public final class Loop implements AutoCloseable {
    private static final Duration RETRY = Duration.ofSeconds(1);

    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread;
    private volatile @Nullable KafkaConsumer<byte[], byte[]> current;

    /** @param work goes on until the consumer is woken, which throws */
    public Loop(
            String name,
            Supplier<KafkaConsumer<byte[], byte[]>> consumers,
            Consumer<KafkaConsumer<byte[], byte[]>> work,
            Consumer<RuntimeException> failures) {
        thread = Thread.ofPlatform().daemon().name("millrace-cluster-" + name).start(() -> {
            do {
                try {
                    once(consumers.get(), work);
                } catch (RuntimeException e) {
                    if (closing.getCount() > 0) failures.accept(e);
                }
            } while (!closesWithin(RETRY));
        });
    }

    @Override
    public void close() {
        closing.countDown();
        KafkaConsumer<byte[], byte[]> consumer = current;
        if (consumer != null) consumer.wakeup();
        try {
            // One that waits for a Kafka that is away holds nothing, and ends by itself.
            thread.join(Duration.ofSeconds(5));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void once(KafkaConsumer<byte[], byte[]> consumer, Consumer<KafkaConsumer<byte[], byte[]>> work) {
        current = consumer;
        try {
            if (closing.getCount() > 0) work.accept(consumer);
        } finally {
            current = null;
            Kafka.close(consumer);
        }
    }

    private boolean closesWithin(Duration time) {
        try {
            return closing.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return true;
        }
    }
}
