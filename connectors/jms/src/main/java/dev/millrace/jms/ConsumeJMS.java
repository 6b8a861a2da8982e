package dev.millrace.jms;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Context;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes messages from a queue or topic of a JMS broker, each as a FlowFile, or many as the records of one. A message's
 * properties become attributes of the same names. It is acknowledged once its FlowFile is safe.
 */
@Component(
        nifi = "org.apache.nifi.jms.processors.ConsumeJMS",
        bundle = "nifi-jms-processors-nar",
        routes = {
            "success: the messages",
            "parse.failure: with a Record Reader, each message that cannot be read or written as records"
        })
public final class ConsumeJMS implements Source<ConsumeJMS.Poll> {
    /** 2 for a persistent message, and 1 for another. */
    @Writes
    static final String DELIVERY_MODE = "jms_deliveryMode";
    /** When the message expires, in milliseconds since 1970; 0 for never. */
    @Writes
    static final String EXPIRATION = "jms_expiration";
    /** The message's priority, from 0 to 9. */
    @Writes
    static final String PRIORITY = "jms_priority";
    /** Whether the broker has sent it before. */
    @Writes
    static final String REDELIVERED = "jms_redelivered";
    /** When it was sent, in milliseconds since 1970. */
    @Writes
    static final String TIMESTAMP = "jms_timestamp";
    /** What ties a reply to its request. */
    @Writes
    static final String CORRELATION_ID = "jms_correlationId";
    /** The message's id. */
    @Writes
    static final String MESSAGE_ID = "jms_messageId";
    /** The kind of message, as the sender names it. */
    @Writes
    static final String TYPE = "jms_type";
    /** Where replies should go. */
    @Writes
    static final String REPLY_TO = "jms_replyTo";
    /** Where it was sent to. */
    @Writes
    static final String DESTINATION = "jms_destination";
    /** The Destination Name. */
    @Writes
    static final String SOURCE = "jms.source.destination";
    /** TextMessage, BytesMessage, MapMessage, StreamMessage, or Message for one with no body. */
    @Writes
    static final String BODY_TYPE = "jms.messagetype";

    static final AttributeNames ORIGIN = AttributeNames.of(SOURCE, BODY_TYPE);
    static final Route PARSE_FAILURE = new Route("parse.failure");
    static final String ERROR_QUEUE = "Error Queue Name";
    static final String READER = "Record Reader";
    private static final int MAX_BATCH = 10_000;

    /**
     * @param destination The queue or topic.
     * @param type Which of the two it is.
     * @param selector A condition on headers and properties, such as {@code region = 'EU'}. Other messages are not taken.
     * @param charset How the text of a TextMessage is written to its FlowFile.
     * @param acknowledgement When the broker may forget a message.
     * @param durable Whether a topic's messages are kept while the step is away.
     * @param shared Whether a topic's messages are divided among the consumers that give the same Subscription Name.
     * @param subscriptionName Names a durable or shared subscription.
     * @param timeout How long the destination must be silent to count as empty, for a flow that runs until it is idle.
     * @param batchSize The most messages that one poll takes. If unset, 1; or with a Record Reader, 10,000.
     * @param errorQueue Where to move a message that cannot be read, such as an ObjectMessage. Without it, the step stops there.
     * @param reader Reads each message's body as records.
     * @param writer Writes the records of a poll to a FlowFile.
     * @param shape What a record holds.
     */
    public record Settings(
            @Property(value = "Destination Name", environment = true)
            String destination,

            @Property("Destination Type") @Default("QUEUE") DestinationType type,

            @Property(value = "Message Selector", environment = true) @Nullable
            String selector,

            @Property(value = "Character Set", nifi23 = "character-set", environment = true) @Default("UTF-8")
            Charset charset,

            @Property("Acknowledgement Mode") @Default("CLIENT")
            Acknowledgement acknowledgement,

            @Property(value = "Durable Subscription", nifi23 = "Durable subscription", environment = true)
            @Default("false")
            boolean durable,

            @Property(value = "Shared Subscription", nifi23 = "Shared subscription", environment = true)
            @Default("false")
            boolean shared,

            @Property(value = "Subscription Name", environment = true) @Nullable
            String subscriptionName,

            @Property(value = "Timeout", environment = true) @Default("1 sec")
            Duration timeout,

            @Property(value = "Maximum Batch Size", min = 1, max = MAX_BATCH) @Nullable
            Integer batchSize,

            @Property(value = ERROR_QUEUE, environment = true) @Nullable
            String errorQueue,

            @Property(value = READER, nifi23 = "record-reader") @Nullable
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            @When(property = READER, required = true)
            @Nullable
            RecordWriter writer,

            @Property(value = "Output Strategy", nifi23 = "output-strategy") @Default("VALUE") @When(property = READER)
            RecordPacker.Shape shape,

            @Include Endpoint.Settings endpoint) {
        int batchLimit() {
            return Objects.requireNonNullElse(batchSize, reader == null ? 1 : MAX_BATCH);
        }
    }

    public enum Acknowledgement {
        /** As it is received, so that a crash loses some. */
        @Choice(value = "1", label = "AUTO_ACKNOWLEDGE (1)")
        AUTO(Session.AUTO_ACKNOWLEDGE),
        /** Once its FlowFile is safe. */
        @Choice(value = "2", label = "CLIENT_ACKNOWLEDGE (2)")
        CLIENT(Session.CLIENT_ACKNOWLEDGE),
        /** Some time after it is received, so that a crash can lose or repeat some. */
        @Choice(value = "3", label = "DUPS_OK_ACKNOWLEDGE (3)")
        DUPS_OK(Session.DUPS_OK_ACKNOWLEDGE);

        private final int sessionMode;

        Acknowledgement(int sessionMode) {
            this.sessionMode = sessionMode;
        }
    }

    /** What one poll took. */
    public static final class Poll {
        private final Subscription from;
        private final List<Received> messages;

        private Poll(Subscription from, List<Received> messages) {
            this.from = from;
            this.messages = messages;
        }
    }

    private final Settings settings;
    private final Endpoint endpoint;
    private final String cannotRead;
    private @Nullable Context context;
    private volatile @Nullable Subscription subscription;

    public ConsumeJMS(Settings settings) {
        Endpoint.required("Destination Name", settings.destination());
        this.settings = settings;
        if (isTopic() && (settings.durable() || settings.shared()) && settings.subscriptionName() == null) {
            throw new SettingException(
                    "Subscription Name", "a durable or shared subscription needs a name. Give it one.");
        }
        if (!isTopic() && settings.destination().equals(settings.errorQueue())) {
            throw new SettingException(ERROR_QUEUE, "it is the queue that the step reads. Name another.");
        }
        this.endpoint = new Endpoint(settings.endpoint());
        this.cannotRead = "Cannot read \"" + settings.destination() + "\" from the JMS broker";
    }

    private boolean isTopic() {
        return settings.type() == DestinationType.TOPIC;
    }

    @Override
    public Set<Route> routes() {
        return settings.reader() == null ? Set.of(Route.SUCCESS) : Set.of(Route.SUCCESS, PARSE_FAILURE);
    }

    @Override
    public Optional<String> bestEffort() {
        if (settings.acknowledgement() != Acknowledgement.CLIENT) {
            return Optional.of("\"Acknowledgement Mode\" lets the broker forget messages before they are safe");
        }
        return isTopic() && !settings.durable()
                ? Optional.of("without \"Durable Subscription\", what a topic gets while the step is away is lost")
                : Optional.empty();
    }

    @Override
    public boolean primaryOnly() {
        return isTopic() && !settings.shared();
    }

    @Override
    public void start(Context context) {
        this.context = context;
    }

    @Override
    public @Nullable Poll poll(Output out) throws IOException {
        Subscription from = subscription;
        if (from == null) subscription = from = endpoint.call(cannotRead, this::subscribe);
        List<Received> messages = orDisconnect(from::take);
        if (messages.isEmpty()) return null;
        try {
            send(messages, out);
        } catch (IOException | RuntimeException e) {
            from.restore(messages);
            throw e;
        }
        return new Poll(from, messages);
    }

    private Subscription subscribe() throws JMSException {
        // The client id is part of what names a subscription, so it is the one that NiFi would use.
        Link link = endpoint.connect(
                settings.durable() && !settings.shared() ? "" : "-1", settings.acknowledgement().sessionMode);
        try {
            return new Subscription(settings, link, requireNonNull(context));
        } catch (JMSException | RuntimeException e) {
            link.close();
            throw e;
        }
    }

    private void send(List<Received> messages, Output out) throws IOException {
        if (settings.reader() == null) {
            for (Received message : messages) out.send(Route.SUCCESS, message.toFlowFile(settings.destination(), out));
        } else {
            new RecordPacker(
                            settings.reader(),
                            requireNonNull(settings.writer()),
                            settings.shape(),
                            settings.destination(),
                            out)
                    .pack(messages);
        }
    }

    @Override
    public void acknowledge(List<Poll> polls) {
        for (Poll poll : polls) {
            // The broker has taken back what an earlier subscription received.
            if (poll.from == subscription) orDisconnect(poll.from::settle);
        }
    }

    /** Keeps the messages, since brokers count each return to a queue and give a message up after a few. */
    @Override
    public void rewind(List<Poll> polls, Throwable cause) {
        for (Poll poll : polls.reversed()) poll.from.restore(poll.messages);
    }

    /** After a failure the session may hold messages that no poll has, which its next acknowledgement would cover. */
    private <T> T orDisconnect(Endpoint.Work<T> work) {
        try {
            return endpoint.call(cannotRead, work);
        } catch (RuntimeException | Error e) {
            disconnect();
            throw e;
        }
    }

    @Override
    public boolean waitsInPoll() {
        Subscription current = subscription;
        return current != null && current.hasWaited();
    }

    @Override
    public boolean isDry() {
        Subscription current = subscription;
        return current != null && current.isDry();
    }

    private void disconnect() {
        Subscription ending = subscription;
        subscription = null;
        if (ending != null) endpoint.disconnect(ending.link());
    }

    @Override
    public void close() throws IOException {
        disconnect();
        endpoint.close();
    }
}
