package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * One Kafka producer, with or without transactions, for one thread at a time. Its methods throw {@link BadDataException}
 * for a refused message and {@link OutageException} for all else, and after either comes {@link #abort}.
 */
final class Publisher implements AutoCloseable {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(2);
    /** Finding that a topic is missing takes the whole metadata wait, so it is not done for every FlowFile. */
    private static final Duration MISSING_FOR = Duration.ofSeconds(30);

    private static final Duration SPLIT_WATCH = Duration.ofMillis(500);

    private static final Executor OWN_THREAD =
            task -> Thread.ofPlatform().daemon().name("kafka-publisher").start(task);

    private final KafkaConnectionService cluster;
    private final Map<String, Object> config;
    private final boolean transactional;
    private final CompletableFuture<KafkaProducer<byte[], byte[]>> connecting;
    private final Map<String, Long> missingTopics = new HashMap<>();

    /** Good until the next commit or abort. Asking the producer takes its locks. */
    private final Map<String, Integer> partitionCounts = new HashMap<>();

    private final AtomicLong answers = new AtomicLong();
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private volatile boolean initialized;
    private boolean open;
    private boolean spoiled;

    /** Connects in the background. That also settles whatever an earlier producer with this transactional id left. */
    Publisher(KafkaConnectionService cluster, Map<String, Object> config) {
        this.cluster = cluster;
        this.config = config;
        this.transactional = config.containsKey(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        this.connecting = CompletableFuture.supplyAsync(this::connect, OWN_THREAD);
    }

    private KafkaProducer<byte[], byte[]> connect() {
        var producer = Clients.producer(cluster, config);
        try {
            initialize(producer);
        } catch (KafkaException askedAgainAtFirstUse) {
            // The request stays in the client's queue, and goes out when the cluster is back.
        }
        return producer;
    }

    private void initialize(KafkaProducer<byte[], byte[]> producer) {
        if (transactional && !initialized) producer.initTransactions();
        initialized = true;
    }

    /** The producer, in a transaction if it has them. Brokers learn of one, and start its clock, at its first message. */
    private KafkaProducer<byte[], byte[]> producer() {
        KafkaProducer<byte[], byte[]> producer = connecting.join();
        if (transactional && !open) {
            initialize(producer);
            producer.beginTransaction();
            open = true;
        }
        return producer;
    }

    /** @param fixed whether the settings name the topic, so that its absence is not the data's fault */
    int partitions(String topic, boolean fixed) {
        Integer known = partitionCounts.get(topic);
        if (known != null) return known;
        if (!missingTopics.isEmpty())
            missingTopics.values().removeIf(since -> System.nanoTime() - since > MISSING_FOR.toNanos());
        if (!missingTopics.containsKey(topic)) {
            try {
                int count = connecting.join().partitionsFor(topic).size();
                partitionCounts.put(topic, count);
                return count;
            } catch (RuntimeException e) {
                if (!Failures.isCausedBy(e, UnknownTopicOrPartitionException.class)) throw sorted(e);
            }
        }
        String missing = Failures.missingTopic(cluster, topic);
        if (fixed) throw new OutageException(missing);
        missingTopics.putIfAbsent(topic, System.nanoTime());
        throw new BadDataException(missing);
    }

    /** Does not wait for the answer. That comes on the producer's thread: null, or a failure that also fails the commit. */
    void send(ProducerRecord<byte[], byte[]> record, Consumer<@Nullable Exception> onAnswer) {
        try {
            // Otherwise each further message would wait its own turn to time out.
            if (failure.get() instanceof TimeoutException timeout) throw timeout;
            var unused = producer().send(record, (metadata, exception) -> {
                answers.incrementAndGet();
                if (exception != null) failure.accumulateAndGet(exception, Failures::moreTelling);
                onAnswer.accept(exception);
            });
        } catch (RuntimeException e) {
            throw sorted(e);
        }
    }

    /** Returns once all that was sent is acknowledged and, in a transaction, committed with the poll's offsets. */
    void commit(@Nullable Poll consumed) {
        partitionCounts.clear();
        try {
            KafkaProducer<byte[], byte[]> producer = producer();
            flush(producer);
            Exception failed = failure.get();
            if (failed != null) throw new KafkaException(failed);
            if (consumed != null) producer.sendOffsetsToTransaction(consumed.next(), consumed.member());
            if (transactional) producer.commitTransaction();
            open = false;
        } catch (RuntimeException e) {
            throw sorted(e);
        }
    }

    /** Waits for as long as answers keep coming. The client's own flush takes no time limit. */
    private void flush(KafkaProducer<byte[], byte[]> producer) {
        Thread flushing = Thread.ofVirtual().start(producer::flush);
        Duration wait = cluster.acknowledgementWait();
        try {
            for (long seen = answers.get(); !flushing.join(wait); seen = answers.get()) {
                if (answers.get() != seen) continue;
                spoiled = true;
                if (keepsSplitting(producer))
                    throw new RecordTooLargeException("it is larger than the topic's max.message.bytes");
                throw new TimeoutException("no message was acknowledged for " + wait.toMillis() + " ms");
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /**
     * The client splits a batch that is too large for its topic, but never parts a large message from a neighbour of a few
     * bytes: it sends the two for ever, and reports nothing.
     */
    private boolean keepsSplitting(KafkaProducer<byte[], byte[]> producer) throws InterruptedException {
        DoubleSupplier splits = ClientMetrics.find(producer.metrics(), "producer-metrics", "batch-split-total");
        long answered = answers.get();
        double before = splits.getAsDouble();
        Thread.sleep(SPLIT_WATCH);
        return splits.getAsDouble() > before && answers.get() == answered;
    }

    private RuntimeException sorted(RuntimeException thrown) {
        if (Failures.isRefusal(thrown)) return Failures.refusal(thrown);
        // After any other error the producer may be fenced, or its commit may still be on the way. Then an abort is
        // illegal, and a retry can tear a transaction on older brokers. A successor's new epoch is always safe.
        spoiled |= !Failures.isCausedBy(thrown, CommitFailedException.class);
        return Failures.outage(cluster, thrown);
    }

    /** Discards the open transaction. Returns the publisher to go on with: this one, or a successor. */
    Publisher abort() {
        partitionCounts.clear();
        if (open && !spoiled) {
            try {
                connecting.join().abortTransaction();
                open = false;
            } catch (KafkaException | IllegalStateException e) {
                spoiled = true;
            }
        }
        failure.set(null);
        if (!spoiled) return this;
        close();
        return new Publisher(cluster, config);
    }

    /** Even with no time to wait, the client's close waits for a thread that may be stuck on a dead connection. */
    @Override
    public void close() {
        connecting
                .thenAcceptAsync(producer -> producer.close(Duration.ZERO), OWN_THREAD)
                .exceptionally(neverConnected -> null)
                .completeOnTimeout(null, CLOSE_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
