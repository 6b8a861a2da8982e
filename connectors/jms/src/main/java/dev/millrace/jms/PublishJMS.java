package dev.millrace.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends each FlowFile, or each of its records, as a message to a queue or topic of a JMS broker, and waits for the broker
 * to commit them. Attributes become the message's properties, and those that ConsumeJMS writes, such as jms_priority,
 * its headers. A property is text unless another attribute, such as delay.type for delay, names its type: boolean, byte,
 * short, integer, long, float or double.
 */
@Component(
        nifi = "org.apache.nifi.jms.processors.PublishJMS",
        bundle = "nifi-jms-processors-nar",
        routes = {
            "success: what the broker has committed",
            "failure: what the broker refuses, or cannot be a message; none of it was sent"
        })
public final class PublishJMS implements Sink<PublishJMS.Prepared> {
    static final String ATTRIBUTES = "Attributes to Send as JMS Headers";
    static final String READER = "Record Reader";
    private static final String CANNOT_SEND = "Cannot send to the JMS broker";

    /**
     * @param destination The queue or topic.
     * @param type Which of the two it is.
     * @param body The kind of message to send.
     * @param charset How the content is read as the text of a TextMessage.
     * @param allowsAnyName Whether to send attributes with a dot or a hyphen in their names, which some brokers take.
     * @param attributes Matches the whole names of the attributes to send.
     * @param reader Reads the FlowFile as records, each of which becomes a message.
     * @param writer Writes each message's body.
     */
    @NoEffect(value = "Maximum Batch Size", because = "what is waiting is sent in one transaction")
    public record Settings(
            @Property("Destination Name") Expression<String> destination,
            @Property("Destination Type") @Default("QUEUE") DestinationType type,

            @Property(value = "Message Body Type", nifi23 = "message-body-type") @Default("BYTES")
            Body body,

            @Property(value = "Character Set", nifi23 = "character-set") @Default("UTF-8")
            Expression<Charset> charset,

            @Property(
                    value = "Allow Illegal Characters in Header Names",
                    nifi23 = "allow-illegal-chars-in-jms-header-names")
            @Default("false")
            boolean allowsAnyName,

            @Property(value = ATTRIBUTES, nifi23 = "attributes-to-send-as-jms-headers-regex") @Default(".*")
            Pattern attributes,

            @Property(value = READER, nifi23 = "record-reader") @Nullable
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            @When(property = READER, required = true)
            @Nullable
            RecordWriter writer,

            @Include Endpoint.Settings endpoint) {}

    public enum Body {
        /** A BytesMessage. */
        @Choice("bytes")
        BYTES,
        /** A TextMessage. */
        @Choice("text")
        TEXT
    }

    /** A FlowFile whose attributes have been read. */
    public sealed interface Prepared {}

    record Ready(FlowFile file, String destination, Charset charset, Envelope envelope) implements Prepared {}

    private record Unfit(FlowFile file, String reason) implements Prepared {}

    private final Settings settings;
    private final Endpoint endpoint;
    private final AtomicInteger connections = new AtomicInteger();
    /** One for each concurrent task. */
    private final Queue<Publisher> idle = new ConcurrentLinkedQueue<>();

    private Clock clock = Clock.systemUTC();

    public PublishJMS(Settings settings) {
        this.settings = settings;
        this.endpoint = new Endpoint(settings.endpoint());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public int batchLimit() {
        return 1_024;
    }

    @Override
    public void start(Context context) {
        clock = context.clock();
    }

    @Override
    public Prepared prepare(FlowFile file) {
        try {
            String destination = settings.destination().evaluate(file);
            if (destination.isBlank())
                return new Unfit(file, "\"Destination Name\" comes to nothing. Set the attribute that it uses.");
            Map<String, String> attributes = file.attributes();
            attributes
                    .keySet()
                    .removeIf(name -> !settings.attributes().matcher(name).matches());
            Charset charset = settings.body() == Body.TEXT ? settings.charset().evaluate(file) : UTF_8;
            return new Ready(file, destination, charset, Envelope.of(attributes, settings.allowsAnyName()));
        } catch (BadDataException e) {
            return new Unfit(file, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void write(List<Prepared> batch, Output out) {
        var ready = new ArrayList<Ready>(batch.size());
        for (Prepared one : batch) {
            switch (one) {
                case Ready fit -> ready.add(fit);
                case Unfit unfit -> out.fail(unfit.file(), unfit.reason());
            }
        }
        if (ready.isEmpty()) return;
        Publisher publisher = endpoint.call(CANNOT_SEND, this::publisher);
        try {
            idle.add(endpoint.call(CANNOT_SEND, () -> {
                publish(ready, publisher, out);
                return publisher;
            }));
        } catch (RuntimeException e) {
            endpoint.disconnect(publisher.link());
            throw e;
        }
    }

    /** A refusal may come only with the commit, and name no message. So the batch is halved until the culprit is alone. */
    private void publish(List<Ready> batch, Publisher publisher, Output out) throws JMSException {
        try {
            publisher.publish(batch);
            for (Ready one : batch) {
                out.delivered(one.file(), one.destination());
                out.send(Route.SUCCESS, one.file());
            }
        } catch (BadDataException | InvalidDestinationException | JMSSecurityException | MessageFormatException e) {
            publisher.link().session().rollback();
            if (batch.size() == 1) {
                out.fail(
                        batch.getFirst().file(),
                        e instanceof BadDataException
                                ? String.valueOf(e.getMessage())
                                : "the broker refused it: " + endpoint.explain(e) + ".");
            } else {
                publish(batch.subList(0, batch.size() / 2), publisher, out);
                publish(batch.subList(batch.size() / 2, batch.size()), publisher, out);
            }
        }
    }

    private Publisher publisher() throws JMSException {
        Publisher known = idle.poll();
        if (known != null && !known.link().isBroken()) return known;
        if (known != null) known.link().close();
        Link link = endpoint.connect("-" + connections.incrementAndGet(), Session.SESSION_TRANSACTED);
        try {
            return new Publisher(settings, link, clock);
        } catch (JMSException | RuntimeException e) {
            link.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        for (Publisher publisher = idle.poll(); publisher != null; publisher = idle.poll())
            endpoint.disconnect(publisher.link());
        endpoint.close();
    }
}
