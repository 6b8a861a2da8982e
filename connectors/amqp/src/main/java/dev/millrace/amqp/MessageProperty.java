package dev.millrace.amqp;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The standard properties of a message, and the attributes that hold them. */
enum MessageProperty {
    APP_ID(ConsumeAMQP.APP_ID, BasicProperties::getAppId, BasicProperties.Builder::appId),
    CONTENT_ENCODING(
            ConsumeAMQP.CONTENT_ENCODING,
            BasicProperties::getContentEncoding,
            BasicProperties.Builder::contentEncoding),
    CONTENT_TYPE(ConsumeAMQP.CONTENT_TYPE, BasicProperties::getContentType, BasicProperties.Builder::contentType),
    DELIVERY_MODE(
            ConsumeAMQP.DELIVERY_MODE,
            BasicProperties::getDeliveryMode,
            (to, text) -> to.deliveryMode((int) number(text, 1, 2))),
    PRIORITY(ConsumeAMQP.PRIORITY, BasicProperties::getPriority, (to, text) -> to.priority((int) number(text, 0, 255))),
    CORRELATION_ID(
            ConsumeAMQP.CORRELATION_ID, BasicProperties::getCorrelationId, BasicProperties.Builder::correlationId),
    REPLY_TO(ConsumeAMQP.REPLY_TO, BasicProperties::getReplyTo, BasicProperties.Builder::replyTo),
    EXPIRATION(
            ConsumeAMQP.EXPIRATION,
            BasicProperties::getExpiration,
            (to, text) -> to.expiration(Long.toString(number(text, 0, Long.MAX_VALUE)))),
    MESSAGE_ID(ConsumeAMQP.MESSAGE_ID, BasicProperties::getMessageId, BasicProperties.Builder::messageId),
    TIMESTAMP(
            ConsumeAMQP.TIMESTAMP,
            from -> from.getTimestamp() == null
                    ? null
                    : from.getTimestamp().toInstant().toEpochMilli(),
            (to, text) -> to.timestamp(Date.from(Instant.ofEpochMilli(number(text, 0, Long.MAX_VALUE))))),
    TYPE(ConsumeAMQP.TYPE, BasicProperties::getType, BasicProperties.Builder::type),
    USER_ID(ConsumeAMQP.USER_ID, BasicProperties::getUserId, BasicProperties.Builder::userId),
    CLUSTER_ID(ConsumeAMQP.CLUSTER_ID, BasicProperties::getClusterId, BasicProperties.Builder::clusterId);

    private static final List<MessageProperty> ALL = List.of(values());
    private static final AttributeNames NAMES =
            AttributeNames.of(ALL.stream().map(property -> property.attribute).toList());
    private static final int PERSISTENT = 2;

    private final String attribute;

    @SuppressWarnings("ImmutableEnumChecker") // The functions capture nothing.
    private final Function<BasicProperties, @Nullable Object> getter;

    @SuppressWarnings("ImmutableEnumChecker")
    private final BiConsumer<BasicProperties.Builder, String> setter;

    MessageProperty(
            String attribute,
            Function<BasicProperties, @Nullable Object> getter,
            BiConsumer<BasicProperties.Builder, String> setter) {
        this.attribute = attribute;
        this.getter = getter;
        this.setter = setter;
    }

    static FlowFile describe(FlowFile file, BasicProperties properties) {
        var values = new @Nullable Object[ALL.size()];
        for (int i = 0; i < values.length; i++) values[i] = ALL.get(i).getter.apply(properties);
        return file.with(NAMES, values);
    }

    /** What a FlowFile's attributes ask for. The message is persistent unless they say otherwise. */
    static BasicProperties.Builder of(FlowFile file) {
        var builder = new BasicProperties.Builder().deliveryMode(PERSISTENT);
        for (MessageProperty property : ALL) {
            String text = file.attribute(property.attribute);
            if (text == null || text.isEmpty()) continue;
            try {
                property.setter.accept(builder, text);
            } catch (BadDataException e) {
                throw new BadDataException("the attribute \"%s\" is \"%s\", which is not %s. Correct or remove it."
                        .formatted(property.attribute, text, e.getMessage()));
            }
        }
        return builder;
    }

    private static long number(String text, long least, long most) {
        try {
            long number = Long.parseLong(text.strip());
            if (number >= least && number <= most) return number;
        } catch (NumberFormatException e) {
            // Refused below, like one that is out of range.
        }
        throw new BadDataException(
                most == Long.MAX_VALUE ? "a number of milliseconds" : "a number from " + least + " to " + most);
    }
}
