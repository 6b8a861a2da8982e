package dev.millrace.cluster.queue;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import dev.millrace.flow.model.Connection;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToIntFunction;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Writes FlowFiles to a topic. */
final class Shipper {
    private final Kafka kafka;
    private final Topic topic;
    private final Connection.Compression compression;
    private final ToIntFunction<FlowFile> partitioner;

    Shipper(Kafka kafka, Topic topic, Connection.Compression compression, ToIntFunction<FlowFile> partitioner) {
        this.kafka = kafka;
        this.topic = topic;
        this.compression = compression;
        this.partitioner = partitioner;
    }

    /** Returns once Kafka has acknowledged them all. Chunks never go into a transaction, whose time they would use up. */
    void ship(String connectionId, List<FlowFile> files, KafkaProducer<byte[], byte[]> producer) throws IOException {
        String name = kafka.ensure(topic);
        var acknowledged = new Semaphore(0);
        var failure = new AtomicReference<@Nullable Exception>();
        int sent = 0;
        for (FlowFile file : files) {
            if (failure.get() != null) break;
            int partition = partitioner.applyAsInt(file);
            long size = file.content().size();
            Envelope.Transfer transfer = size <= Chunks.SIZE
                    ? null
                    : Chunks.send(
                            kafka,
                            new TopicPartition(name, partition),
                            file.content(),
                            compression == Connection.Compression.COMPRESS_ATTRIBUTES_AND_CONTENT);
            Bytes plain = new Envelope(connectionId, file, size, transfer).encode(compression);
            if (plain.length() > Kafka.MAX_RECORD - (1 << 10)) {
                throw new BadDataException(
                        "The attributes of " + file + " are too large to leave this node. Keep them under 7 MB.");
            }
            var unused = producer.send(
                    new ProducerRecord<>(name, partition, null, kafka.seal().close(name, plain)), (place, cause) -> {
                        if (cause != null) failure.compareAndSet(null, cause);
                        acknowledged.release();
                    });
            sent++;
        }
        try {
            acknowledged.acquire(sent);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw kafka.outage(e);
        }
        Exception cause = failure.get();
        if (cause != null) throw kafka.outage(cause);
    }
}
