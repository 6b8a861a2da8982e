package dev.millrace.jms;

import dev.millrace.api.BadDataException;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a FlowFile's attributes say of its messages.
 *
 * @param expiration in milliseconds since 1970; 0 for never
 */
record Envelope(
        int deliveryMode,
        int priority,
        long expiration,
        @Nullable String correlationId,
        @Nullable String type,
        @Nullable String replyTo,
        Map<String, Object> properties) {
    private static final String TYPE_ENDING = ".type";
    private static final Set<String> HEADERS = Set.of(
            ConsumeJMS.DELIVERY_MODE,
            ConsumeJMS.PRIORITY,
            ConsumeJMS.EXPIRATION,
            ConsumeJMS.CORRELATION_ID,
            ConsumeJMS.TYPE,
            ConsumeJMS.REPLY_TO,
            ConsumeJMS.REDELIVERED,
            ConsumeJMS.TIMESTAMP,
            ConsumeJMS.DESTINATION);

    /** @param anyName whether names with a dot or a hyphen, which JMS forbids, are sent too */
    static Envelope of(Map<String, String> attributes, boolean anyName) {
        var properties = new LinkedHashMap<String, Object>();
        attributes.forEach((name, text) -> {
            if (HEADERS.contains(name) || !(anyName || (name.indexOf('.') < 0 && name.indexOf('-') < 0))) return;
            properties.put(name, value(name, text, PropertyType.named(attributes.get(name + TYPE_ENDING))));
        });
        return new Envelope(
                (int) number(
                        attributes,
                        ConsumeJMS.DELIVERY_MODE,
                        DeliveryMode.PERSISTENT,
                        DeliveryMode.NON_PERSISTENT,
                        DeliveryMode.PERSISTENT),
                (int) number(attributes, ConsumeJMS.PRIORITY, Message.DEFAULT_PRIORITY, 0, 9),
                number(attributes, ConsumeJMS.EXPIRATION, 0, Long.MIN_VALUE, Long.MAX_VALUE),
                attributes.get(ConsumeJMS.CORRELATION_ID),
                attributes.get(ConsumeJMS.TYPE),
                attributes.get(ConsumeJMS.REPLY_TO),
                properties);
    }

    private static long number(Map<String, String> attributes, String name, long usual, long least, long most) {
        String text = attributes.get(name);
        if (text == null || text.isEmpty()) return usual;
        long number = (Long) value(name, text, PropertyType.LONG);
        if (number >= least && number <= most) return number;
        throw new BadDataException("the attribute \"%s\" is %d, and must be from %d to %d. Correct or remove it."
                .formatted(name, number, least, most));
    }

    private static Object value(String name, String text, PropertyType type) {
        try {
            return type.parse(text);
        } catch (IllegalArgumentException e) {
            throw new BadDataException("the attribute \"%s\" is \"%s\", which is no %s. Correct or remove it."
                    .formatted(name, text, type.name().toLowerCase(Locale.ROOT)));
        }
    }

    /** A time that has passed sets no limit: the broker would drop the message at once. */
    long timeToLive(Clock clock) {
        return expiration <= 0 ? 0 : Math.max(0, expiration - clock.millis());
    }

    void address(Message message, Session session) throws JMSException {
        if (correlationId != null) message.setJMSCorrelationID(correlationId);
        if (type != null) message.setJMSType(type);
        if (replyTo != null && !replyTo.isEmpty()) {
            boolean isTopic = replyTo.toLowerCase(Locale.ROOT).contains("topic");
            message.setJMSReplyTo((isTopic ? DestinationType.TOPIC : DestinationType.QUEUE).named(replyTo, session));
        }
        for (var property : properties.entrySet()) {
            try {
                message.setObjectProperty(property.getKey(), property.getValue());
            } catch (JMSException | JMSRuntimeException | IllegalArgumentException e) {
                throw new BadDataException(
                        "the attribute \"%s\" cannot be a property of a message (%s). Rename it, or leave it out of \"%s\"."
                                .formatted(property.getKey(), Failures.explain(e, List.of()), PublishJMS.ATTRIBUTES));
            }
        }
    }
}
