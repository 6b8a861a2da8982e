package dev.millrace.jms;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Turns messages into bytes and attributes. */
record MessageReader(Charset charset) {
    /** @throws BadDataException with a clause that says why the message has no faithful form */
    Received read(Message message) throws JMSException {
        Map<String, String> attributes = attributes(message);
        return switch (message) {
            case TextMessage text -> new Received("TextMessage", encode(text.getText()), attributes);
            case BytesMessage bytes -> new Received("BytesMessage", bytes(bytes), attributes);
            case MapMessage map -> new Received("MapMessage", json(map), attributes);
            case StreamMessage stream -> new Received("StreamMessage", values(stream), attributes);
            case ObjectMessage object ->
                throw new BadDataException("it is an ObjectMessage, and to read one can run its sender's code");
            default -> new Received("Message", Bytes.EMPTY, attributes);
        };
    }

    private Bytes encode(@Nullable String text) {
        if (text == null) return Bytes.EMPTY;
        byte[] encoded = text.getBytes(charset);
        // Quicker than an encoder that reports what it cannot write.
        if (new String(encoded, charset).equals(text)) return Bytes.of(encoded);
        throw new BadDataException("its text has characters that the Character Set " + charset + " lacks");
    }

    private static Bytes bytes(BytesMessage message) throws JMSException {
        if (!BodyLimit.allows(message.getBodyLength()))
            throw new BadDataException(BodyLimit.explain(message.getBodyLength()));
        var body = new byte[(int) message.getBodyLength()];
        message.readBytes(body);
        return Bytes.of(body);
    }

    private static Bytes json(MapMessage message) throws JMSException {
        var entries = new HashMap<String, @Nullable Object>();
        for (var names = message.getMapNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            Object value = message.getObject(name);
            entries.put(
                    name,
                    value instanceof byte[] bytes
                            ? IntStream.range(0, bytes.length)
                                    .map(i -> bytes[i])
                                    .toArray()
                            : value);
        }
        return Bytes.of(JsonMapper.shared().writeValueAsBytes(entries));
    }

    private static Bytes values(StreamMessage message) throws JMSException {
        var body = new ByteArrayOutputStream();
        var data = new DataOutputStream(body);
        try {
            while (true) write(message.readObject(), data);
        } catch (MessageEOFException end) {
            return Bytes.of(body.toByteArray());
        } catch (IOException e) {
            throw new BadDataException("it is a StreamMessage with a string of more than 64 KB", e);
        }
    }

    private static void write(@Nullable Object value, DataOutputStream data) throws IOException {
        switch (value) {
            case Boolean flag -> data.writeBoolean(flag);
            case byte[] bytes -> data.write(bytes);
            case Byte number -> data.writeByte(number);
            case Short number -> data.writeShort(number);
            case Integer number -> data.writeInt(number);
            case Long number -> data.writeLong(number);
            case Float number -> data.writeFloat(number);
            case Double number -> data.writeDouble(number);
            case Character letter -> data.writeChar(letter);
            case String text -> data.writeUTF(text);
            case null, default -> throw new BadDataException("it is a StreamMessage with a null in it");
        }
    }

    private static Map<String, String> attributes(Message message) throws JMSException {
        var attributes = new LinkedHashMap<String, String>();
        put(attributes, ConsumeJMS.DELIVERY_MODE, message.getJMSDeliveryMode());
        put(attributes, ConsumeJMS.EXPIRATION, message.getJMSExpiration());
        put(attributes, ConsumeJMS.PRIORITY, message.getJMSPriority());
        put(attributes, ConsumeJMS.REDELIVERED, message.getJMSRedelivered());
        put(attributes, ConsumeJMS.TIMESTAMP, message.getJMSTimestamp());
        put(attributes, ConsumeJMS.CORRELATION_ID, message.getJMSCorrelationID());
        put(attributes, ConsumeJMS.MESSAGE_ID, message.getJMSMessageID());
        put(attributes, ConsumeJMS.TYPE, message.getJMSType());
        put(attributes, ConsumeJMS.REPLY_TO, name(message.getJMSReplyTo()));
        put(attributes, ConsumeJMS.DESTINATION, name(message.getJMSDestination()));
        for (var names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            put(attributes, name, message.getObjectProperty(name));
        }
        return attributes;
    }

    private static void put(Map<String, String> attributes, String name, @Nullable Object value) {
        if (value instanceof byte[] bytes)
            attributes.put(name, Base64.getEncoder().encodeToString(bytes));
        else if (value != null) attributes.put(name, value.toString());
    }

    private static @Nullable String name(@Nullable Destination destination) throws JMSException {
        if (destination instanceof Queue queue) return queue.getQueueName();
        return destination instanceof Topic topic ? topic.getTopicName() : null;
    }
}
