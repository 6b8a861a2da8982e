package dev.millrace.kafka.nifi1;

import dev.millrace.api.Route;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.kafka.ConsumeKafka;
import dev.millrace.kafka.HostPartitions;
import dev.millrace.kafka.KeyEncoding;
import dev.millrace.kafka.MessageAttributes;
import dev.millrace.kafka.Reading;
import dev.millrace.kafka.RecordPacker;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * @param topics Topic names with commas between, or a regular expression.
 * @param topicFormat How Topics is to be read.
 * @param group The consumer group. Its members share the partitions, and it remembers how far they have read.
 * @param start Where to begin in a partition for which the group has no valid offset.
 * @param commitOffsets If false, only a transaction may commit offsets, and a flow that cannot be exactly once is refused.
 * @param committedOnly Whether to leave out the messages of transactions that are open or were aborted.
 * @param separateByKey Whether messages with different keys go to different FlowFiles.
 * @param keyEncoding How a key becomes text.
 * @param headerNames Headers whose whole names match become attributes. Messages that differ in them go to different
 *     FlowFiles.
 * @param headerCharset The character set of the values of headers.
 * @param maxPollRecords The most messages in one batch.
 * @param timeout How long the client keeps trying one operation.
 */
@NoEffect(
        value = {"Max Uncommitted Time", "max-uncommit-offset-wait"},
        because = "messages are passed on as soon as they arrive")
public record ConsumerSettings(
        @Include ClusterSettings cluster,

        @Property(value = "Topics", nifi23 = "topic", formerly = "Topic Name(s)", environment = true)
        String topics,

        @Property(value = "Topic Format", nifi23 = "topic_type", formerly = "Topic Name Format") @Default("NAMES")
        ConsumeKafka.TopicFormat topicFormat,

        @Property(value = "Group ID", nifi23 = "group.id", environment = true)
        String group,

        @Property(value = "Auto Offset Reset", nifi23 = "auto.offset.reset", formerly = "Offset Reset")
        @Default("LATEST")
        ConsumeKafka.Start start,

        @Property("Commit Offsets") @Default("true") boolean commitOffsets,

        @Property(value = "Honor Transactions", nifi23 = "honor-transactions") @Default("true")
        boolean committedOnly,

        @Property(value = "Separate By Key", nifi23 = "separate-by-key") @Default("false")
        boolean separateByKey,

        @Property(value = "Key Attribute Encoding", nifi23 = "key-attribute-encoding") @Default("UTF8")
        KeyEncoding keyEncoding,

        @Property(
                value = "Header Name Pattern",
                nifi23 = "header-name-regex",
                formerly = "Headers to Add as Attributes (Regex)")
        @Nullable
        Pattern headerNames,

        @Property(value = "Header Encoding", nifi23 = "message-header-encoding", formerly = "Message Header Encoding")
        @Default("UTF-8")
        Charset headerCharset,

        @Property(value = "Max Poll Records", nifi23 = "max.poll.records", min = 1) @Default("10000")
        int maxPollRecords,

        @Property("Communications Timeout") @Default("60 secs")
        Duration timeout,

        @Include Reading reading) {

    private static final Route PARSE_FAILURE = new Route("parse.failure");

    ConsumeKafka.Settings current(
            ConsumeKafka.Strategy strategy, @Nullable String demarcator, RecordPacker.Settings records) {
        return new ConsumeKafka.Settings(
                cluster.forConsumer(committedOnly, maxPollRecords, timeout),
                group,
                topicFormat,
                topics,
                start,
                commitOffsets,
                null,
                strategy,
                new MessageAttributes.Settings(
                        headerNames, null, MessageAttributes.HeaderFormat.STRING, headerCharset, keyEncoding),
                demarcator,
                separateByKey,
                records,
                reading);
    }

    ConsumeKafka.Dialect dialect() {
        return new ConsumeKafka.Dialect(PARSE_FAILURE, true, HostPartitions.among(cluster.dynamic()));
    }
}
