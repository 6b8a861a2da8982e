package dev.millrace.bench;

import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/**
 * The time from when a message is due to be sent to one topic until a read_committed consumer has it from another. Sending
 * keeps its schedule whatever comes back, so a stall counts against every message that it delays.
 */
record Latency(Topic input, Topic output) {
    static final int PER_SECOND = 1000;

    private static final int WARM_UP = 10 * PER_SECOND;
    private static final int MEASURED = 30 * PER_SECOND;
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String PADDING = " ".repeat(180);

    /** Empty if the messages stop coming. */
    Optional<Duration> p99() {
        try (var reader = output.reader()) {
            input.trickle(1, number -> "Is the copy running?");
            if (reader.poll(PATIENCE).isEmpty()) return Optional.empty();
            long start = System.nanoTime();
            var sending = CompletableFuture.runAsync(() -> input.trickle(WARM_UP + MEASURED, number -> {
                LockSupport.parkNanos(due(start, number) - System.nanoTime());
                return number + PADDING;
            }));
            Optional<Duration> p99 = receive(reader, start);
            sending.join();
            return p99;
        }
    }

    private static Optional<Duration> receive(KafkaConsumer<String, String> reader, long start) {
        long[] delays = new long[WARM_UP + MEASURED];
        for (int received = 0; received < delays.length; ) {
            var messages = reader.poll(PATIENCE);
            if (messages.isEmpty()) return Optional.empty();
            long now = System.nanoTime();
            for (var message : messages) {
                int number = Integer.parseInt(message.value().strip());
                if (delays[number] != 0) throw new IllegalStateException("Message " + number + " came twice.");
                delays[number] = now - due(start, number);
            }
            received += messages.count();
        }
        Arrays.sort(delays, WARM_UP, delays.length);
        return Optional.of(Duration.ofNanos(delays[WARM_UP + MEASURED * 99 / 100]));
    }

    private static long due(long start, int number) {
        return start + number * 1_000_000_000L / PER_SECOND;
    }
}
