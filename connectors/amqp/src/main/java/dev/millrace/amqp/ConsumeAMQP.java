package dev.millrace.amqp;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Delivery;
import dev.millrace.api.AttributeNames;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes messages from a queue of RabbitMQ, or of another broker of AMQP 0-9-1, each as a FlowFile. A message is
 * acknowledged once its FlowFile is safe.
 */
@Component(
        nifi = "org.apache.nifi.amqp.processors.ConsumeAMQP",
        bundle = "nifi-amqp-nar",
        routes = "success: each message")
public final class ConsumeAMQP implements Source<ConsumeAMQP.Poll> {
    /** The application that sent the message. */
    @Writes
    static final String APP_ID = "amqp$appId";
    /** How the body is encoded, such as gzip. */
    @Writes
    static final String CONTENT_ENCODING = "amqp$contentEncoding";
    /** The body's media type. */
    @Writes
    static final String CONTENT_TYPE = "amqp$contentType";
    /** The headers, unless each has an attribute of its own. */
    @Writes
    static final String HEADERS = "amqp$headers";
    /** 2 for a persistent message, and 1 for a transient one. */
    @Writes
    static final String DELIVERY_MODE = "amqp$deliveryMode";
    /** The message's priority. */
    @Writes
    static final String PRIORITY = "amqp$priority";
    /** What ties a reply to its request. */
    @Writes
    static final String CORRELATION_ID = "amqp$correlationId";
    /** The queue for replies. */
    @Writes
    static final String REPLY_TO = "amqp$replyTo";
    /** How many milliseconds the message may wait in a queue. */
    @Writes
    static final String EXPIRATION = "amqp$expiration";
    /** The id that the sender gave it. */
    @Writes
    static final String MESSAGE_ID = "amqp$messageId";
    /** The time that the sender gave it, in milliseconds since 1970. */
    @Writes
    static final String TIMESTAMP = "amqp$timestamp";
    /** The kind of message, as the sender names it. */
    @Writes
    static final String TYPE = "amqp$type";
    /** The user who sent it. */
    @Writes
    static final String USER_ID = "amqp$userId";
    /** The message's cluster id. */
    @Writes
    static final String CLUSTER_ID = "amqp$clusterId";
    /** The key that it was published with. */
    @Writes
    static final String ROUTING_KEY = "amqp$routingKey";
    /** The exchange that it was published to. */
    @Writes
    static final String EXCHANGE = "amqp$exchange";

    private static final AttributeNames ENVELOPE = AttributeNames.of(ROUTING_KEY, EXCHANGE);
    static final String HEADER_FORMAT = "Header Output Format";

    /**
     * @param queue The queue, which must exist.
     * @param autoAcknowledges Whether the broker forgets each message as it sends it, so that a stop or a crash loses some.
     * @param batchSize The most messages that one poll takes.
     * @param prefetch The most messages that the broker sends ahead of their acknowledgement. 0 means 10,000.
     * @param headerFormat How the headers become attributes.
     * @param headerPrefix What the headers' attributes start with, before a dot.
     * @param headerSeparator The character between headers.
     * @param braces Whether to leave out the braces around the headers.
     * @param maxBodySize The largest message to take. A larger one stays in the queue, and holds up those behind it.
     */
    public record Settings(
            @Property("Queue") String queue,

            @Property(value = "Auto-Acknowledge Messages", nifi23 = "auto.acknowledge") @Default("false")
            boolean autoAcknowledges,

            @Property(value = "Batch Size", nifi23 = "batch.size", min = 1) @Default("10")
            int batchSize,

            @Property(value = "Prefetch Count", nifi23 = "prefetch.count", min = 0, max = 65_535) @Default("0")
            int prefetch,

            @Property(value = HEADER_FORMAT, nifi23 = "header.format") @Default("JOINED")
            HeaderFormat headerFormat,

            @Property(value = "Header Key Prefix", nifi23 = "header.key.prefix")
            @Default("consume.amqp")
            @When(property = HEADER_FORMAT, is = "ATTRIBUTES")
            String headerPrefix,

            @Property(value = "Header Separator", nifi23 = "header.separator")
            @Default(",")
            @When(property = HEADER_FORMAT, is = "JOINED")
            String headerSeparator,

            @Property(value = "Remove Curly Braces", nifi23 = "remove.curly.braces")
            @Default("KEPT")
            @When(property = HEADER_FORMAT, is = "JOINED")
            Braces braces,

            @Property(value = "Max Inbound Message Body Size", since = Property.Since.LATER_NIFI, environment = true)
            @Default("64 MB")
            DataSize maxBodySize,

            @Include Broker broker) {}

    public enum HeaderFormat {
        /** In amqp$headers, as {name=value,name=value}. */
        @Choice("Comma-Separated String")
        JOINED,
        /** In amqp$headers, as a JSON object. */
        @Choice("JSON String")
        JSON,
        /** Each in an attribute of its own. */
        @Choice("FlowFile Attributes")
        ATTRIBUTES
    }

    public enum Braces {
        /** They are left out. */
        @Choice(value = "True", formerly = "true")
        REMOVED,
        /** They stay. */
        @Choice(value = "False", formerly = "false")
        KEPT
    }

    /** What one poll took. */
    public static final class Poll {
        private final Subscription from;
        private final List<Delivery> messages;

        private Poll(Subscription from, List<Delivery> messages) {
            this.from = from;
            this.messages = messages;
        }
    }

    private final Settings settings;
    private @Nullable Context context;
    private volatile @Nullable Subscription subscription;

    public ConsumeAMQP(Settings settings) {
        if (settings.queue().isBlank()) throw new SettingException("Queue", "it is empty. Name the queue.");
        Headers.checkSeparator(settings.headerSeparator());
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public Optional<String> bestEffort() {
        return settings.autoAcknowledges()
                ? Optional.of("\"Auto-Acknowledge Messages\" lets the broker forget messages before they are safe")
                : Optional.empty();
    }

    @Override
    public void start(Context context) {
        this.context = context;
    }

    @Override
    public @Nullable Poll poll(Output out) {
        Subscription from = subscription;
        if (from == null) subscription = from = new Subscription(settings, requireNonNull(context));
        try {
            List<Delivery> messages = from.take();
            for (Delivery message : messages) {
                FlowFile file = describe(out.create(Content.of(message.getBody())), message);
                out.received(file, from.address());
                out.send(Route.SUCCESS, file);
            }
            return messages.isEmpty() ? null : new Poll(from, messages);
        } catch (RuntimeException e) {
            // With the subscription go its tags, so no later acknowledgement can cover what this poll took.
            close();
            throw e;
        }
    }

    private FlowFile describe(FlowFile bare, Delivery message) {
        FlowFile file = MessageProperty.describe(bare, message.getProperties())
                .with(
                        ENVELOPE,
                        message.getEnvelope().getRoutingKey(),
                        message.getEnvelope().getExchange());
        if (message.getProperties().getHeaders() == null) return file;
        var headers = Headers.plain(message.getProperties().getHeaders());
        return switch (settings.headerFormat()) {
            case JSON -> file.with(HEADERS, Headers.json(headers));
            case JOINED -> {
                String joined = Headers.join(headers, settings.headerSeparator());
                yield file.with(HEADERS, settings.braces() == Braces.REMOVED ? joined : "{" + joined + "}");
            }
            case ATTRIBUTES -> {
                var names = headers.keySet().stream()
                        .map(name -> settings.headerPrefix() + "." + name)
                        .toList();
                yield file.with(AttributeNames.of(names), headers.values().toArray());
            }
        };
    }

    @Override
    public void acknowledge(List<Poll> polls) {
        // If there are polls of an earlier subscription among them, the broker has taken those back.
        Poll last = polls.getLast();
        last.from.acknowledgeThrough(last.messages.getLast());
    }

    /** Keeps the messages, since a broker may count each return to its queue and drop a message after a few. */
    @Override
    public void rewind(List<Poll> polls, Throwable cause) {
        for (Poll poll : polls.reversed()) poll.from.restore(poll.messages);
    }

    @Override
    public boolean isDry() {
        Subscription current = subscription;
        return current != null && current.isDry();
    }

    @Override
    public void close() {
        Subscription ending = subscription;
        subscription = null;
        if (ending != null) ending.close();
    }
}
