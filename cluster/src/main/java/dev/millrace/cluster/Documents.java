package dev.millrace.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.cluster.link.Failures;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Loop;
import dev.millrace.cluster.link.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads the shared documents. The first tells whether this node has the cluster's secret and format. */
final class Documents implements AutoCloseable {
    private static final Bytes FORMAT = Bytes.of("millrace cluster 1".getBytes(UTF_8));

    private final Kafka kafka;
    private final Consumer<String> warnings;
    private final ExecutorService listeners = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("millrace-cluster-edits").factory());
    private final List<Document> all;
    private final CompletableFuture<Boolean> admitted = new CompletableFuture<>();
    private @Nullable Loop loop;

    Documents(Kafka kafka, Consumer<String> warnings) {
        this.kafka = kafka;
        this.warnings = warnings;
        this.all = IntStream.range(0, Topic.DOCUMENTS.partitions())
                .mapToObj(number -> new Document(kafka, number, listeners))
                .toList();
    }

    Document get(int number) {
        return all.get(number);
    }

    /** Completes once all that was written before has been read; fails if this node does not belong to the cluster, or Kafka turns it away. */
    CompletableFuture<Boolean> admitted() {
        return admitted;
    }

    boolean isAdmitted() {
        return admitted.state() == Future.State.SUCCESS;
    }

    void start() {
        loop = new Loop("documents", kafka::newReader, this::read, this::failed);
    }

    @Override
    public void close() {
        if (loop != null) loop.close();
        listeners.shutdownNow();
    }

    /** A node that has been admitted works on, since what Kafka refuses can be mended there. */
    private void failed(RuntimeException failure) {
        String words = kafka.explain(failure);
        if (!admitted.isDone() && Failures.needsAPerson(failure))
            admitted.completeExceptionally(new BadDataException(words));
        else warnings.accept(words);
    }

    private void read(KafkaConsumer<byte[], byte[]> consumer) {
        kafka.ensure(Topic.DOCUMENTS);
        consumer.assign(kafka.partitions(Topic.DOCUMENTS));
        all.forEach(document -> consumer.seek(document.partition(), document.position()));
        var ends = new HashMap<>(consumer.endOffsets(consumer.assignment()));
        Document first = all.getFirst();
        if (ends.getOrDefault(first.partition(), 0L) == 0) {
            found(first.partition());
            ends.put(first.partition(), 1L);
        }
        while (true) {
            for (ConsumerRecord<byte[], byte[]> record :
                    consumer.poll(Duration.ofSeconds(admitted.isDone() ? 60 : 1))) {
                if (record.partition() == 0) checkMembership(record);
                else if (!get(record.partition()).read(record) && isAdmitted()) warnings.accept(Kafka.forged(record));
            }
            if (admitted.isCompletedExceptionally()) continue;
            if (!admitted.isDone()
                    && ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue()))
                continue;
            admitted.complete(true);
            all.forEach(Document::announce);
        }
    }

    /** Of nodes that found a cluster at once, the first to be written down decides the secret. */
    private void found(TopicPartition partition) {
        Kafka.await(kafka.producer()
                .send(new ProducerRecord<>(
                        partition.topic(), 0, null, kafka.seal().close(partition.toString(), FORMAT))));
    }

    private void checkMembership(ConsumerRecord<byte[], byte[]> record) {
        if (record.offset() > 0) return;
        Bytes format = kafka.seal().open(all.getFirst().partition().toString(), record.value());
        if (format == null) {
            admitted.completeExceptionally(
                    new BadDataException(
                            "The cluster whose topic is " + record.topic()
                                    + " has another secret. Give this node the same MILLRACE_CLUSTER_SECRET as the others, or another cluster name."));
        } else if (!format.text().equals(FORMAT.text())) {
            admitted.completeExceptionally(new BadDataException("The cluster has the format \"" + format.text()
                    + "\", which this Millrace cannot read. Upgrade it."));
        }
    }
}
