package dev.millrace.cli.demo;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads what the flow has committed, with a plain Kafka consumer, and checks each charge. For one thread. */
public final class Audit implements AutoCloseable {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private final KafkaConsumer<String, String> consumer;
    private final List<TopicPartition> partitions;
    private final BitSet seen = new BitSet();
    private long count;
    private long wrong;
    private String latest = "";

    public Audit(String brokers, String topic) {
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                brokers,
                "isolation.level",
                "read_committed",
                "max.poll.records",
                10_000,
                "fetch.max.wait.ms",
                100);
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        partitions = consumer.partitionsFor(topic).stream()
                .map(each -> new TopicPartition(topic, each.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.seekToBeginning(partitions);
    }

    /** Reads all that is committed by now. */
    public void catchUp() {
        Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            for (ConsumerRecord<String, String> message : consumer.poll(Duration.ofMillis(100))) check(message.value());
        }
    }

    public long count() {
        return count;
    }

    /** The last message, or empty text. */
    public String latest() {
        return latest;
    }

    /** Whether each of so many charges is there once, and right. */
    public boolean isExact(int charges) {
        return count == charges && missing(charges) == 0 && wrong == 0;
    }

    public String verdict(int charges) {
        return String.format(
                Locale.ROOT,
                "A read_committed consumer counted %,d of %,d charges: %,d missing, %,d repeated, %,d wrong.",
                count,
                charges,
                missing(charges),
                count - seen.cardinality(),
                wrong);
    }

    @Override
    public void close() {
        consumer.close();
    }

    private int missing(int charges) {
        return charges - seen.get(0, charges).cardinality();
    }

    private void check(String message) {
        JsonNode charge = JSON.readTree(message);
        int number = charge.path("id").asInt();
        boolean right = charge.at("/customer/name").asString("").equals(Charges.customerName(number))
                && charge.path("amount").asDecimal(BigDecimal.ZERO).compareTo(Charges.amount(number)) == 0;
        if (!right) wrong++;
        seen.set(number);
        count++;
        latest = message;
    }
}
