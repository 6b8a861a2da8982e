package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Makes the messages of FlowFiles. Any thread may use it. */
public final class MessageMaker {
    /**
     * @param demarcator Splits the content into messages, leaving out empty ones. Ignored with a Record Reader.
     * @param key The key of every message. If unset, the attribute kafka.key is, where there is one.
     * @param keyEncoding How that text becomes the key's bytes.
     * @param headerNames Attributes whose whole names match become headers of every message. If unset, a FlowFile
     *     that is published whole keeps the headers that it was consumed with.
     * @param headerCharset The character set of the values of headers.
     */
    public record Settings(
            @Property("Message Demarcator") @Nullable Expression<String> demarcator,
            @Property("Kafka Key") @Nullable Expression<String> key,

            @Property("Kafka Key Attribute Encoding") @Default("UTF8")
            KeyEncoding keyEncoding,

            @Property("FlowFile Attribute Header Pattern") @Nullable
            Pattern headerNames,

            @Property(value = "Header Encoding", environment = true) @Default("UTF-8")
            Charset headerCharset,

            @Include RecordMessages.Settings records) {}

    private static final long HELD_LIMIT = 8 << 20;

    private final Settings settings;
    private final Destinations destinations;
    private final int maxBytes;
    private final ByteText headerText;
    private final @Nullable Expression<String> keyExpression;

    MessageMaker(Settings settings, Destinations destinations, int maxBytes) {
        this.settings = settings;
        this.destinations = destinations;
        this.maxBytes = maxBytes;
        this.headerText = new ByteText(settings.headerCharset());
        // An expression cannot give null, so this one would turn a null key into an empty one.
        boolean namesTheAttribute =
                settings.key() != null && settings.key().text().equals("${" + ConsumeKafka.KEY + "}");
        this.keyExpression = namesTheAttribute && settings.keyEncoding() != KeyEncoding.NONE ? null : settings.key();
    }

    /** Evaluates the settings now, once, and does what else it can without holding large content in memory. */
    Messages messages(FlowFile file) throws IOException {
        boolean hasRecords = settings.records().reader() != null;
        String demarcator = hasRecords || settings.demarcator() == null
                ? ""
                : settings.demarcator().evaluate(file);
        boolean isOneMessage = (!hasRecords && demarcator.isEmpty()) || standsForOne(file);
        var envelope = new Message(destinations.of(file), key(file), null, headers(file, isOneMessage));
        if (hasRecords) {
            var records = new RecordMessages(settings.records(), file, envelope, headerText, destinations.path(file));
            Messages messages = checked(records, file, envelope);
            return isSmall(file) ? held(messages) : messages;
        }
        if (demarcator.isEmpty())
            return isSmall(file) ? whole(file, envelope) : action -> action.accept(whole(file, envelope));
        var parts = Parts.of(envelope, file.content(), demarcator.getBytes(UTF_8), maxBytes);
        return parts.count() > 0 ? parts : checked(parts, file, envelope);
    }

    private static boolean isSmall(FlowFile file) {
        return file.content().inMemory() && file.content().estimatedSize() <= HELD_LIMIT;
    }

    private static Messages held(Messages messages) throws IOException {
        var held = new ArrayList<Message>();
        messages.forEach(held::add);
        return held::forEach;
    }

    private Message whole(FlowFile file, Message envelope) throws IOException {
        Content content = file.content();
        checkSize(envelope.size() + content.size(), 1);
        return content.size() == 0
                ? withoutContent(file, envelope)
                : envelope.with(content.bytes().toArray());
    }

    /** Checks each message's size, and keeps a consumed message that has no content from vanishing. */
    private Messages checked(Messages messages, FlowFile file, Message envelope) {
        boolean standsForOne = standsForOne(file);
        return action -> {
            long[] count = {0};
            Consumer<Message> checking = message -> {
                checkSize(message.size(), ++count[0]);
                action.accept(message);
            };
            if (!standsForOne || file.content().size() > 0) messages.forEach(checking);
            if (standsForOne && count[0] == 0) checking.accept(withoutContent(file, envelope));
        };
    }

    /** Whether it was made for one consumed message with no content. */
    private static boolean standsForOne(FlowFile file) {
        return file.attribute(ConsumeKafka.TOMBSTONE) != null;
    }

    private static Message withoutContent(FlowFile file, Message envelope) {
        return envelope.with(Boolean.parseBoolean(file.attribute(ConsumeKafka.TOMBSTONE)) ? null : new byte[0]);
    }

    private void checkSize(long size, long number) {
        if (size > maxBytes) throw Splitter.tooLarge(number, maxBytes);
    }

    private byte @Nullable [] key(FlowFile file) {
        // Among records, a tombstone has no field that could hold its key.
        boolean usesAttribute = settings.keyEncoding() != KeyEncoding.NONE
                || (settings.records().reader() != null && standsForOne(file));
        String text;
        if (keyExpression != null) text = keyExpression.evaluate(file);
        else text = usesAttribute ? file.attribute(ConsumeKafka.KEY) : null;
        if (text == null) return null;
        return ByteText.of(settings.keyEncoding())
                .values(text, file.attribute(MessageAttributes.RAW_KEY))
                .getLast();
    }

    private List<Header> headers(FlowFile file, boolean isOneMessage) {
        Pattern names = settings.headerNames();
        if (names != null) return headerText.toHeaders(file.attributes(), names.asMatchPredicate());
        return isOneMessage ? AllHeaders.of(file) : List.of();
    }
}
