package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A steady load on the topic NAME-in, and a read_committed reader of NAME-out and NAME-dead. Both are plain Kafka clients. */
final class Postings implements AutoCloseable {
    static final int PARTITIONS = 3;
    private static final int ACCOUNTS = 12;
    private static final long ROUND_MILLIS = 100;

    private final String name;
    private final KafkaProducer<String, String> producer;
    private final KafkaConsumer<String, String> reader;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger rounds = new AtomicInteger();
    private final Ledger ledger = new Ledger(ACCOUNTS);
    private final List<ConsumerRecord<String, String>> deadLetters = new ArrayList<>();

    Postings(String brokers, String name) {
        this.name = name;
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", brokers), new StringSerializer(), new StringSerializer());
        reader = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        brokers,
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest"),
                new StringDeserializer(),
                new StringDeserializer());
        var partitions = new ArrayList<TopicPartition>();
        for (int number = 0; number < PARTITIONS; number++) {
            partitions.add(new TopicPartition(name + "-out", number));
            partitions.add(new TopicPartition(name + "-dead", number));
        }
        reader.assign(partitions);
        var unused = clock.scheduleWithFixedDelay(this::postToEachAccount, 0, ROUND_MILLIS, TimeUnit.MILLISECONDS);
    }

    static void createAccounts(String url) throws SQLException {
        try (Connection database = DriverManager.getConnection(url);
                Statement sql = database.createStatement()) {
            sql.execute("CREATE TABLE accounts (account INTEGER PRIMARY KEY, holder TEXT)");
            for (int account = 0; account < ACCOUNTS; account++)
                sql.execute("INSERT INTO accounts VALUES (%d, '%s')".formatted(account, holder(account)));
        }
    }

    /** How many postings each account has been sent. */
    int posted() {
        return rounds.get();
    }

    /** Returns once the message is acknowledged. */
    RecordMetadata post(String text) throws Exception {
        return producer.send(new ProducerRecord<>(name + "-in", 0, null, text)).get();
    }

    void stopPosting() {
        clock.close();
        producer.flush();
    }

    /** Reads on, and says whether every account has got this far. */
    boolean hasArrived(int each) {
        for (ConsumerRecord<String, String> message : reader.poll(Duration.ofMillis(50))) {
            if (message.topic().endsWith("-dead")) deadLetters.add(message);
            else check(message);
        }
        return ledger.hasReached(each);
    }

    /** Reads all that is committed by now. */
    void readToTheEnd() {
        reader.endOffsets(reader.assignment()).forEach((partition, end) -> {
            while (reader.position(partition) < end) hasArrived(0);
        });
    }

    Ledger.Findings findings(int each) {
        return ledger.findings(each);
    }

    List<ConsumerRecord<String, String>> deadLetters() {
        return deadLetters;
    }

    @Override
    public void close() {
        clock.close();
        producer.close(Duration.ZERO);
        reader.close();
    }

    private void postToEachAccount() {
        for (int account = 0; account < ACCOUNTS; account++) {
            String posting = "{\"account\": %d, \"number\": %d}".formatted(account, rounds.get());
            // One that fails shows as missing.
            var unused = producer.send(new ProducerRecord<>(name + "-in", account % PARTITIONS, null, posting));
        }
        rounds.incrementAndGet();
    }

    private void check(ConsumerRecord<String, String> message) {
        JsonNode posting = JsonMapper.shared().readTree(message.value());
        int account = posting.path("account").asInt();
        assertThat(message.key()).isEqualTo(String.valueOf(account));
        assertThat(posting.at("/details/holder").asString(""))
                .as(message.value())
                .isEqualTo(holder(account));
        ledger.note(account, posting.path("number").asInt());
    }

    private static String holder(int account) {
        return "Holder " + account;
    }
}
