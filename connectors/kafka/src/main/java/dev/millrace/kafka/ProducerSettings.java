package dev.millrace.kafka;

import dev.millrace.api.Context;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/**
 * @param cluster The Kafka cluster to write to.
 * @param acks What must have a message before it counts as published.
 * @param compression How batches of messages are compressed.
 * @param maxRequestSize The size of the largest message, with its key and headers.
 * @param transactions Whether each batch of FlowFiles is published in a transaction, so that readers of committed
 *     messages see all of it or none.
 * @param idPrefix The start of the transactional id, for clusters that grant access by prefix.
 */
public record ProducerSettings(
        @Property("Kafka Connection Service") KafkaConnectionService cluster,

        @Property(value = "Delivery Guarantee", nifi23 = "acks") @Default("ALL")
        Acks acks,

        @Property(value = "Compression Type", nifi23 = "compression.type") @Default("NONE")
        Compression compression,

        @Property(value = "Max Request Size", nifi23 = "max.request.size") @Default("1 MB")
        DataSize maxRequestSize,

        @Property("Transactions Enabled") @Default("true") boolean transactions,

        @Property(value = "Transactional ID Prefix", environment = true)
        @When(property = "Transactions Enabled", is = "true")
        @Nullable
        String idPrefix) {
    private static final long BUFFER_BYTES = 32 << 20;

    /** What must have a message. */
    public enum Acks {
        /** All replicas that are in step. */
        @Choice(value = "all", label = "Guarantee Replicated Delivery")
        ALL("all"),
        /** The partition's leader. */
        @Choice(value = "1", label = "Guarantee Single Node Delivery")
        LEADER("1"),
        /** Nothing: it counts once it is on the network. */
        @Choice(value = "0", label = "Best Effort")
        NONE("0");

        private final String value;

        Acks(String value) {
            this.value = value;
        }
    }

    /** Kafka's codecs. */
    public enum Compression {
        /** No compression. */
        @Choice("none")
        NONE,
        /** Small, and slow. */
        @Choice("gzip")
        GZIP,
        /** Fast. */
        @Choice("snappy")
        SNAPPY,
        /** The fastest. */
        @Choice("lz4")
        LZ4,
        /** Small, and fairly fast. */
        @Choice("zstd")
        ZSTD
    }

    public ProducerSettings {
        if (transactions && acks != Acks.ALL) {
            throw new SettingException(
                    "Delivery Guarantee",
                    "transactions need Guarantee Replicated Delivery. Choose that, or set \"Transactions Enabled\" to false.");
        }
        Object idempotence = cluster.producerConfig().get(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG);
        if (transactions && "false".equalsIgnoreCase(String.valueOf(idempotence).strip())) {
            throw new SettingException(
                    "Transactions Enabled",
                    "the connection service turns \"enable.idempotence\" off, and transactions need it. Remove that property.");
        }
    }

    int maxRequestBytes() {
        return Math.clamp(maxRequestSize.bytes(), 0, 1 << 30);
    }

    /** The setting that keeps two steps from sharing a producer. */
    Optional<String> difference(ProducerSettings other) {
        Map<String, Object> mine = cluster.producerConfig();
        Map<String, Object> theirs = other.cluster.producerConfig();
        Optional<String> clientProperty = Stream.concat(mine.keySet().stream(), theirs.keySet().stream())
                // That one only names a producer in the brokers' logs.
                .filter(name -> !name.equals(ProducerConfig.CLIENT_ID_CONFIG))
                .filter(name -> !Objects.equals(mine.get(name), theirs.get(name)))
                .min(Comparator.naturalOrder());
        if (clientProperty.isPresent()) return clientProperty;
        if (compression != other.compression) return Optional.of("Compression Type");
        return Objects.equals(idPrefix, other.idPrefix) ? Optional.empty() : Optional.of("Transactional ID Prefix");
    }

    Map<String, Object> config(Context context) {
        Map<String, Object> config = cluster.producerConfig();
        config.put(ProducerConfig.ACKS_CONFIG, acks.value);
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, compression.name().toLowerCase(Locale.ROOT));
        config.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, maxRequestBytes());
        config.putIfAbsent(ProducerConfig.BUFFER_MEMORY_CONFIG, Math.max(BUFFER_BYTES, maxRequestBytes()));
        if (transactions) {
            // The same after a restart, which settles the last transaction at once. Safety does not rest on that.
            String prefix = Objects.requireNonNullElse(idPrefix, "millrace-");
            config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, prefix + context.nodeId() + "-" + context.id());
        }
        return config;
    }
}
