package dev.millrace.kafka;

import static dev.millrace.kafka.ConsumeKafka.COUNT;
import static dev.millrace.kafka.ConsumeKafka.HEADER_COUNT;
import static dev.millrace.kafka.ConsumeKafka.KEY;
import static dev.millrace.kafka.ConsumeKafka.MAX_OFFSET;
import static dev.millrace.kafka.ConsumeKafka.OFFSET;
import static dev.millrace.kafka.ConsumeKafka.OFFSETS_COMMITTED;
import static dev.millrace.kafka.ConsumeKafka.PARTITION;
import static dev.millrace.kafka.ConsumeKafka.TIMESTAMP;
import static dev.millrace.kafka.ConsumeKafka.TOMBSTONE;
import static dev.millrace.kafka.ConsumeKafka.TOPIC;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Gives FlowFiles the attributes of the messages in them. */
public final class MessageAttributes {
    static final String RAW_KEY = ByteText.RAW_PREFIX + KEY;

    private static final AttributeNames OF_ONE = AttributeNames.of(
            TOPIC,
            PARTITION,
            OFFSET,
            TIMESTAMP,
            OFFSETS_COMMITTED,
            HEADER_COUNT,
            TOMBSTONE,
            KEY,
            RAW_KEY,
            AllHeaders.ATTRIBUTE);
    private static final AttributeNames OF_CONSUMER = AttributeNames.of(ConsumeKafka.GROUP, ConsumeKafka.LEADER_EPOCH);
    private static final AttributeNames OF_MANY = AttributeNames.of(
            TOPIC, PARTITION, OFFSET, TIMESTAMP, OFFSETS_COMMITTED, MAX_OFFSET, COUNT, TOMBSTONE, KEY, RAW_KEY);

    /**
     * @param headerNames Headers whose whole names match become attributes. Messages that differ in them go to different
     *     FlowFiles. If unset, a FlowFile of one message carries them all to PublishKafka in kafka.raw.kafka.headers.
     * @param headerPrefix Put before the names of those attributes.
     * @param headerFormat How the values of headers become text.
     * @param headerCharset The character set of the values of headers.
     * @param keyEncoding How a key becomes text.
     */
    public record Settings(
            @Property("Header Name Pattern") @Nullable Pattern headerNames,

            @Property(value = "Header Name Prefix", since = Property.Since.LATER_NIFI)
            @When(property = "Processing Strategy", is = "FLOW_FILE")
            @Nullable
            String headerPrefix,

            @Property(value = "Header Format", since = Property.Since.LATER_NIFI) @Default("STRING")
            HeaderFormat headerFormat,

            @Property("Header Encoding") @Default("UTF-8") @When(property = "Header Format", is = "STRING")
            Charset headerCharset,

            @Property("Key Attribute Encoding") @Default("UTF8")
            KeyEncoding keyEncoding) {}

    /** How the value of a header becomes text. */
    public enum HeaderFormat {
        /** By the Header Encoding. */
        @Choice(value = "string", label = "String")
        STRING,
        /** As hexadecimal digits. */
        @Choice(value = "hex", label = "Hex Encoded")
        HEX
    }

    final ByteText headerText;
    final ByteText keyText;
    private final @Nullable Predicate<String> wantedHeader;
    private final String headerPrefix;
    private final boolean addsKey;
    private final String clusterUri;
    private final Boolean commitOffsets;
    private final @Nullable String group;

    /** @param group null unless FlowFiles are to name it */
    MessageAttributes(Settings settings, String clusterUri, boolean commitOffsets, @Nullable String group) {
        this.group = group;
        this.headerText =
                settings.headerFormat() == HeaderFormat.HEX ? ByteText.HEX : new ByteText(settings.headerCharset());
        this.keyText = ByteText.of(settings.keyEncoding());
        this.wantedHeader =
                settings.headerNames() == null ? null : settings.headerNames().asMatchPredicate();
        this.headerPrefix = Objects.requireNonNullElse(settings.headerPrefix(), "");
        this.addsKey = settings.keyEncoding() != KeyEncoding.NONE;
        this.clusterUri = clusterUri;
        this.commitOffsets = commitOffsets;
    }

    /** Such a message would leave no trace among others, so it gets a FlowFile of its own. */
    static boolean hasNoContent(ConsumerRecord<byte[], byte[]> message) {
        return message.value() == null || message.value().length == 0;
    }

    Map<String, String> headers(ConsumerRecord<byte[], byte[]> message) {
        return wantedHeader == null ? Map.of() : headerText.toText(message.headers(), wantedHeader, headerPrefix);
    }

    void sendEach(List<ConsumerRecord<byte[], byte[]>> messages, Output out) {
        String address = address(messages.getFirst());
        var files = new ArrayList<FlowFile>(messages.size());
        for (var message : messages) files.add(receive(message, address, out));
        // Provenance stores an event as its differences from the last, so those of a kind are kept together.
        for (FlowFile file : files) out.send(Route.SUCCESS, file);
    }

    /** A new FlowFile that holds the message as it is. */
    FlowFile receive(ConsumerRecord<byte[], byte[]> message, Output out) {
        return receive(message, address(message), out);
    }

    private FlowFile receive(ConsumerRecord<byte[], byte[]> message, String address, Output out) {
        FlowFile file =
                describe(out.create(message.value() == null ? Bytes.EMPTY : Bytes.of(message.value())), message);
        out.received(file, address);
        return file;
    }

    /** Headers go in first, so that none can pose as the key or make a tombstone. */
    FlowFile describe(FlowFile file, ConsumerRecord<byte[], byte[]> message) {
        Boolean tombstone = hasNoContent(message) ? message.value() == null : null;
        String key = key(message);
        Header[] all = message.headers().toArray();
        return withConsumer(file.with(headers(message)), message)
                .with(
                        OF_ONE,
                        message.topic(),
                        message.partition(),
                        message.offset(),
                        message.timestamp(),
                        commitOffsets,
                        all.length,
                        tombstone,
                        key,
                        rawKey(message, key),
                        wantedHeader == null && all.length > 0 ? AllHeaders.text(all) : null);
    }

    /** Sends a new FlowFile that holds many messages. */
    void send(FlowFile file, Extent extent, boolean sharedKey, Output out) {
        var first = extent.first;
        String key = sharedKey ? key(first) : null;
        FlowFile described = withConsumer(file.with(extent.headers), first)
                .with(
                        OF_MANY,
                        first.topic(),
                        first.partition(),
                        first.offset(),
                        extent.earliestTimestamp,
                        commitOffsets,
                        extent.lastOffset,
                        extent.count,
                        null,
                        key,
                        rawKey(first, key));
        out.received(described, address(first));
        out.send(Route.SUCCESS, described);
    }

    private FlowFile withConsumer(FlowFile file, ConsumerRecord<?, ?> message) {
        return group == null
                ? file
                : file.with(OF_CONSUMER, group, message.leaderEpoch().orElse(null));
    }

    private @Nullable String key(ConsumerRecord<byte[], byte[]> message) {
        return addsKey && message.key() != null ? keyText.text(message.key()) : null;
    }

    private @Nullable String rawKey(ConsumerRecord<byte[], byte[]> message, @Nullable String key) {
        return key == null ? null : keyText.raw(message.key(), key);
    }

    private String address(ConsumerRecord<?, ?> message) {
        return clusterUri + "/" + message.topic();
    }
}
