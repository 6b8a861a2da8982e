package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A message that always makes its group roll back, on its way to the dead-letter topic. */
record DeadLetter(String topic, ConsumerRecord<byte[], byte[]> message, String group, String cause) {
    /** What a producer of dead letters must allow: a message may have failed just for being large. */
    static final int MAX_REQUEST_BYTES = 32 << 20;

    private static final int MAX_CAUSE_LENGTH = 2_000;

    /** Sends the key, value and headers as they are, and then headers that say where it was and why it failed. */
    void send(Publisher publisher) {
        publisher.partitions(topic, true);
        var letter = new ProducerRecord<>(
                topic,
                null,
                message.key(),
                message.value(),
                List.of(message.headers().toArray()));
        BiConsumer<String, Object> add = (name, value) ->
                letter.headers().add("dead.letter." + name, value.toString().getBytes(UTF_8));
        add.accept("topic", message.topic());
        add.accept("partition", message.partition());
        add.accept("offset", message.offset());
        add.accept("timestamp", message.timestamp());
        add.accept("group", group);
        add.accept("cause", cause.substring(0, Math.min(cause.length(), MAX_CAUSE_LENGTH)));
        publisher.send(letter, answer -> {});
    }

    /** For a group without a transaction. Returns once all replicas have it. */
    void sendAlone(KafkaConnectionService cluster) {
        Map<String, Object> config = cluster.producerConfig();
        config.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, MAX_REQUEST_BYTES);
        try (var publisher = new Publisher(cluster, config)) {
            send(publisher);
            publisher.commit(null);
        }
    }

    @Override
    public String toString() {
        return "The message at offset %d in partition %d of topic \"%s\" went to the dead-letter topic \"%s\". The cause: %s"
                .formatted(message.offset(), message.partition(), message.topic(), topic, cause);
    }
}
