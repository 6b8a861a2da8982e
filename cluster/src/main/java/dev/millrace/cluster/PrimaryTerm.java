package dev.millrace.cluster;

import dev.millrace.api.Bytes;
import dev.millrace.api.OutageException;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import dev.millrace.cluster.queue.BalancedSender;
import dev.millrace.engine.cluster.Term;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * A term on Kafka's transactions. All primaries share one transactional id, so opening a term settles what the last one
 * left open and fences it for good. The state that is read after that is final.
 */
final class PrimaryTerm implements Term, AutoCloseable {
    private static final Duration TRANSACTION_LIMIT = Duration.ofMinutes(2);

    private final Kafka kafka;
    private final BooleanSupplier leaseHolds;
    private final String topic;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Map<String, Map<String, String>> states = new ConcurrentHashMap<>();
    private volatile boolean over;

    PrimaryTerm(Kafka kafka, BooleanSupplier leaseHolds) {
        this.kafka = kafka;
        this.leaseHolds = leaseHolds;
        this.topic = kafka.ensure(Topic.STATE);
        this.producer = kafka.newProducer(
                Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic, ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int)
                        TRANSACTION_LIMIT.toMillis()));
        try {
            producer.initTransactions();
            readState();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public boolean isHeld() {
        return !over && leaseHolds.getAsBoolean();
    }

    boolean isOver() {
        return over;
    }

    @Override
    public Map<String, String> state(String componentId) {
        return Map.copyOf(states.getOrDefault(componentId, Map.of()));
    }

    @Override
    public synchronized void commit(List<StateChange> changes, List<Shipment> shipments) {
        if (over) throw new OutageException("This node is no longer the primary.");
        try {
            producer.beginTransaction();
            for (Shipment shipment : shipments) ((BalancedSender) shipment.sender()).ship(shipment.files(), producer);
            for (StateChange change : changes) {
                var unused = producer.send(record(change));
            }
            producer.commitTransaction();
            changes.forEach(this::apply);
        } catch (IOException | RuntimeException e) {
            // The outcome may be unknown. The next term reads it.
            over = true;
            throw kafka.outage(e);
        }
    }

    @Override
    public void close() {
        over = true;
        producer.close(Duration.ZERO);
    }

    private ProducerRecord<byte[], byte[]> record(StateChange change) {
        String value = change.value();
        byte[] sealed = value == null
                ? null
                : kafka.seal()
                        .close(
                                topic,
                                new Encoder(128)
                                        .text(change.componentId())
                                        .text(change.key())
                                        .text(value)
                                        .written());
        return new ProducerRecord<>(topic, 0, kafka.seal().digest(change.componentId() + '\n' + change.key()), sealed);
    }

    private void readState() {
        var partition = new TopicPartition(topic, 0);
        // A record of this term's own marks the end: the last term's commit may be decided, and not yet in the log.
        producer.beginTransaction();
        Future<RecordMetadata> mark =
                producer.send(new ProducerRecord<>(topic, 0, kafka.seal().digest(""), null));
        producer.commitTransaction();
        long end = Kafka.await(mark).offset();
        var latest = new HashMap<ByteBuffer, StateChange>();
        KafkaConsumer<byte[], byte[]> reader = kafka.newReader();
        try {
            reader.assign(List.of(partition));
            long heardAt = System.nanoTime();
            for (long position = 0; position < end; ) {
                for (ConsumerRecord<byte[], byte[]> record : reader.poll(Duration.ofMillis(100))) note(record, latest);
                long next = reader.position(partition);
                if (next > position) heardAt = System.nanoTime();
                if (System.nanoTime() - heardAt > Kafka.PATIENCE.toNanos())
                    throw new OutageException("The topic " + topic + " cannot be read to its end.");
                position = next;
            }
        } finally {
            Kafka.close(reader);
        }
        latest.values().forEach(this::apply);
    }

    private void note(ConsumerRecord<byte[], byte[]> record, Map<ByteBuffer, StateChange> latest) {
        if (record.key() == null) return;
        if (record.value() == null) latest.remove(ByteBuffer.wrap(record.key()));
        Bytes plain = kafka.seal().open(topic, record.value());
        if (plain == null) return;
        var in = new Decoder(plain);
        latest.put(ByteBuffer.wrap(record.key()), new StateChange(in.text(), in.text(), in.text()));
    }

    private void apply(StateChange change) {
        states.computeIfAbsent(change.componentId(), id -> new ConcurrentHashMap<>())
                .compute(change.key(), (key, old) -> change.value());
    }
}
