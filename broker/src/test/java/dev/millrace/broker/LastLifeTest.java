package dev.millrace.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(300)
class LastLifeTest {
    /** So many that the kill finds some between the decision to commit and its marker. */
    private static final int PRODUCERS = 24;

    @Test
    void aLoneBrokerThatIsKilledAmidCommitsLeavesNoTransactionOpen(@TempDir Path folder) throws Exception {
        try (var kafka = LocalKafka.in(folder)
                .setting("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000")
                // Even on a slow machine, the broker is then back before its last life would have timed out.
                .setting("broker.session.timeout.ms", "15000")
                .start()) {
            kafka.createTopic("notes", 1);
            var producers = IntStream.range(0, PRODUCERS)
                    .mapToObj(number -> producer(kafka, "writer-" + number))
                    .toList();
            var commits = new CountDownLatch(10 * PRODUCERS);
            producers.forEach(
                    producer -> Thread.ofPlatform().daemon().start(() -> commitUntilClosed(producer, commits)));
            commits.await();
            kafka.kill(0);
            producers.forEach(producer -> producer.close(Duration.ZERO));
            kafka.restart(0);
            try (Admin admin = kafka.admin()) {
                for (int tries = 0; tries < 300 && !withOpenTransactions(admin).isEmpty(); tries++) Thread.sleep(100);
                assertThat(withOpenTransactions(admin)).isEmpty();
            }
        }
    }

    private static KafkaProducer<String, String> producer(LocalKafka kafka, String id) {
        return new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        kafka.bootstrapServers(),
                        "transactional.id",
                        id,
                        "transaction.timeout.ms",
                        10_000),
                new StringSerializer(),
                new StringSerializer());
    }

    private static void commitUntilClosed(KafkaProducer<String, String> producer, CountDownLatch commits) {
        try {
            producer.initTransactions();
            while (true) {
                producer.beginTransaction();
                var unused = producer.send(new ProducerRecord<>("notes", "a note"));
                producer.flush();
                producer.commitTransaction();
                commits.countDown();
            }
        } catch (KafkaException | IllegalStateException closed) {
            // Its last transaction is the broker's to finish.
        }
    }

    private static List<ProducerState> withOpenTransactions(Admin admin) throws Exception {
        var notes = new TopicPartition("notes", 0);
        return admin.describeProducers(List.of(notes)).partitionResult(notes).get().activeProducers().stream()
                .filter(producer -> producer.currentTransactionStartOffset().isPresent())
                .toList();
    }
}
