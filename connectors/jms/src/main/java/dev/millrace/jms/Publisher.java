package dev.millrace.jms;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;

/** Sends FlowFiles in transactions of one session. For one thread at a time. */
final class Publisher {
    private final PublishJMS.Settings settings;
    private final Link link;
    private final Session session;
    private final MessageProducer producer;
    private final Clock clock;

    Publisher(PublishJMS.Settings settings, Link link, Clock clock) throws JMSException {
        this.settings = settings;
        this.link = link;
        this.session = link.session();
        this.producer = session.createProducer(null);
        this.clock = clock;
    }

    /** Sends all and commits. If it throws, roll back. */
    void publish(List<PublishJMS.Ready> batch) throws JMSException {
        var destinations = new HashMap<String, Destination>();
        for (PublishJMS.Ready one : batch) {
            Destination to = destinations.get(one.destination());
            if (to == null) {
                to = find(one.destination());
                destinations.put(one.destination(), to);
            }
            try {
                if (settings.reader() == null) sendWhole(one, to);
                else sendRecords(one, to, settings.reader(), requireNonNull(settings.writer()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        session.commit();
    }

    private Destination find(String name) throws JMSException {
        try {
            return settings.type().named(name, session);
        } catch (JMSException e) {
            // Artemis tells of an unknown name with the most general exception. A lost connection comes with a cause.
            if (e.getClass() != JMSException.class || e.getCause() != null || e.getLinkedException() != null) throw e;
            throw new InvalidDestinationException(e.getMessage());
        }
    }

    private void sendWhole(PublishJMS.Ready one, Destination to) throws JMSException, IOException {
        Content content = one.file().content();
        if (!BodyLimit.allows(content.size()))
            throw new BadDataException(BodyLimit.explain(content.size()) + ". Split it.");
        send(content.bytes(), one, to);
    }

    private void sendRecords(PublishJMS.Ready one, Destination to, RecordReader reader, RecordWriter writer)
            throws JMSException, IOException {
        try (RecordStream records = reader.read(one.file())) {
            var printer = writer.messages(one.file(), writer.schema(one.file(), records.schema()));
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                send(Bytes.of(printer.print(record)), one, to);
            }
        }
    }

    private void send(Bytes body, PublishJMS.Ready one, Destination to) throws JMSException {
        Message message = settings.body() == PublishJMS.Body.TEXT ? text(body, one.charset()) : bytes(body);
        Envelope envelope = one.envelope();
        envelope.address(message, session);
        producer.send(to, message, envelope.deliveryMode(), envelope.priority(), envelope.timeToLive(clock));
    }

    private Message bytes(Bytes body) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body.array(), body.offset(), body.length());
        return message;
    }

    private Message text(Bytes body, Charset charset) throws JMSException {
        try {
            return session.createTextMessage(charset.newDecoder()
                    .decode(ByteBuffer.wrap(body.array(), body.offset(), body.length()))
                    .toString());
        } catch (CharacterCodingException e) {
            throw new BadDataException(
                    "it is not text in " + charset + ". Correct \"Character Set\", or send it as bytes.", e);
        }
    }

    Link link() {
        return link;
    }
}
