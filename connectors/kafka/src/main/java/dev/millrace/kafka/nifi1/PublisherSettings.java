package dev.millrace.kafka.nifi1;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.kafka.Destinations;
import dev.millrace.kafka.KeyEncoding;
import dev.millrace.kafka.MessageMaker;
import dev.millrace.kafka.ProducerSettings;
import dev.millrace.kafka.PublishKafka;
import dev.millrace.kafka.RecordMessages;
import dev.millrace.kafka.ReservedPartitions;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * @param topic The topic to publish to.
 * @param acks What must have a message before it counts as published.
 * @param onFailure What becomes of a FlowFile that cannot be published. While Kafka is away, FlowFiles always wait.
 * @param transactions Whether each batch of FlowFiles is published in a transaction. If unset, it is wherever the Delivery
 *     Guarantee allows one.
 * @param idPrefix The start of the transactional id, for clusters that grant access by prefix.
 * @param headerNames Attributes whose whole names match become headers of every message.
 * @param headerCharset The character set of the values of headers.
 * @param maxRequestSize The size of the largest message, with its key and headers.
 * @param acknowledgementWait How long to wait without any acknowledgement before reporting an outage.
 * @param metadataWait How long to wait to find a topic, for room in the buffer, or for a commit.
 * @param partitioner How a message's partition is chosen.
 * @param partition The text or the RecordPath by which the partitioner chooses.
 * @param reserved Keeps partitions for some keys, as in PublishKafka.
 * @param compression How batches of messages are compressed.
 */
public record PublisherSettings(
        @Include ClusterSettings cluster,
        @Property(value = "Topic Name", nifi23 = "topic") Expression<String> topic,

        @Property(value = "Delivery Guarantee", nifi23 = "acks") @Default("ALL")
        ProducerSettings.Acks acks,

        @Property("Failure Strategy") @Default("ROUTE") PublishKafka.OnFailure onFailure,

        @Property(value = "Transactions Enabled", nifi23 = "use-transactions", formerly = "Use Transactions") @Nullable
        Boolean transactions,

        @Property(
                value = "Transactional ID Prefix",
                nifi23 = "transactional-id-prefix",
                formerly = "Transactional Id Prefix",
                environment = true)
        @Nullable
        String idPrefix,

        @Property(
                value = "FlowFile Attribute Header Pattern",
                nifi23 = "attribute-name-regex",
                formerly = "Attributes to Send as Headers (Regex)")
        @Nullable
        Pattern headerNames,

        @Property(value = "Header Encoding", nifi23 = "message-header-encoding", formerly = "Message Header Encoding")
        @Default("UTF-8")
        Charset headerCharset,

        @Property(value = "Max Request Size", nifi23 = "max.request.size") @Default("1 MB")
        DataSize maxRequestSize,

        @Property(value = "Acknowledgment Wait Time", nifi23 = "ack.wait.time") @Default("5 secs")
        Duration acknowledgementWait,

        @Property(value = "Max Metadata Wait Time", nifi23 = "max.block.ms", environment = true) @Default("5 sec")
        Duration metadataWait,

        @Property(value = "Partitioner Class", nifi23 = "partitioner.class", formerly = "Partitioner class")
        @Default("DEFAULT")
        Destinations.Partitioner partitioner,

        @Property(value = "Partition", nifi23 = "partition")
        @When(
                property = "Partitioner Class",
                is = {"EXPRESSION", "RECORD_PATH"},
                required = true)
        @Nullable
        Expression<String> partition,

        @Property(value = "Reserved Partitions", since = Property.Since.MILLRACE) @Nullable
        ReservedPartitions reserved,

        @Property(value = "Compression Type", nifi23 = "compression.type") @Default("NONE")
        ProducerSettings.Compression compression) {

    PublishKafka.Settings current(
            @Nullable Expression<String> demarcator,
            @Nullable Expression<String> key,
            KeyEncoding keyEncoding,
            RecordMessages.Settings records) {
        // The processors for Kafka 0.9 and 0.10 have no such property, and wait for no broker by default.
        boolean transactional = transactions == null ? acks == ProducerSettings.Acks.ALL : transactions;
        return new PublishKafka.Settings(
                new ProducerSettings(
                        cluster.forProducer(metadataWait, acknowledgementWait),
                        acks,
                        compression,
                        maxRequestSize,
                        transactional,
                        idPrefix),
                onFailure,
                new Destinations.Settings(topic, partitioner, partition, reserved),
                new MessageMaker.Settings(demarcator, key, keyEncoding, headerNames, headerCharset, records));
    }
}
