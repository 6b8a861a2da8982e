package dev.millrace.cluster.queue;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.OutageException;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Packing;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/** Sends and fetches content that is too large for one record. It needs no transaction, and so has no limit of size. */
final class Chunks {
    static final int SIZE = 512 << 10;

    /** Receivers keep the chunks of an unfinished transfer for twice as long as a sender may take. */
    static final Duration LONGEST_TRANSFER = Duration.ofHours(12);

    private static final int IN_FLIGHT = 16;

    private Chunks() {}

    /** The chunks are no longer in the topic. */
    static final class GoneException extends IOException {
        private static final long serialVersionUID = 1;

        GoneException() {
            super("Its content has been deleted from the topic");
        }
    }

    static Envelope.Transfer send(Kafka kafka, TopicPartition partition, Content content, boolean compresses)
            throws IOException {
        long began = System.nanoTime();
        var unplaced = new Envelope.Transfer(UUID.randomUUID().toString(), -1);
        var sent = new ArrayDeque<Future<RecordMetadata>>();
        long firstOffset = -1;
        try (InputStream in = content.open()) {
            for (long index = 0; index * SIZE < content.size(); index++) {
                Bytes chunk = Packing.write(new Encoder(SIZE + 16), Bytes.of(in.readNBytes(SIZE)), compresses)
                        .written();
                byte[] key = unplaced.key(index);
                byte[] sealed = kafka.seal().close(Envelope.Transfer.place(partition.topic(), key), chunk);
                sent.add(kafka.producer()
                        .send(new ProducerRecord<>(partition.topic(), partition.partition(), key, sealed)));
                if (index == 0) firstOffset = Kafka.await(sent.remove()).offset();
                else if (sent.size() > IN_FLIGHT) Kafka.await(sent.remove());
            }
        }
        sent.forEach(Kafka::await);
        if (System.nanoTime() - began > LONGEST_TRANSFER.toNanos())
            throw new OutageException("Sending one FlowFile took more than 12 hours.");
        return new Envelope.Transfer(unplaced.id(), firstOffset);
    }

    /** A part of a transfer's content. */
    static Bytes read(Kafka kafka, TopicPartition partition, Envelope.Transfer transfer, long offset, int length)
            throws IOException {
        var chunks = new ByteArrayOutputStream();
        fetch(kafka, partition, transfer, offset / SIZE, offset + length, chunks);
        return Bytes.of(chunks.toByteArray()).slice(offset % SIZE, length);
    }

    /** Writes the chunks from the one with this index on, until the content has reached a size. */
    static void fetch(
            Kafka kafka,
            TopicPartition partition,
            Envelope.Transfer transfer,
            long first,
            long size,
            OutputStream target)
            throws IOException {
        KafkaConsumer<byte[], byte[]> reader = kafka.newBrowser();
        try {
            reader.assign(List.of(partition));
            // No chunk can be nearer to the first than its index says.
            reader.seek(partition, transfer.firstOffset() + first);
            for (long index = first; index * SIZE < size; ) {
                ConsumerRecords<byte[], byte[]> records = reader.poll(Kafka.PATIENCE);
                if (records.nextOffsets().isEmpty()) {
                    if (reader.beginningOffsets(List.of(partition)).getOrDefault(partition, 0L)
                            > transfer.firstOffset()) throw new GoneException();
                    throw new OutageException("The rest of a FlowFile's content does not come from " + partition + ".");
                }
                for (ConsumerRecord<byte[], byte[]> record : records) {
                    if (index * SIZE >= size) break;
                    byte[] key = transfer.key(index);
                    Bytes chunk = Arrays.equals(key, record.key())
                            ? kafka.seal().open(Envelope.Transfer.place(partition.topic(), key), record.value())
                            : null;
                    if (chunk == null && index == 0) throw new GoneException();
                    if (chunk == null) continue;
                    Packing.read(new Decoder(chunk)).writeTo(target);
                    index++;
                }
            }
        } finally {
            Kafka.close(reader);
        }
    }
}
