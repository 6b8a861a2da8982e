package dev.millrace.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Sink;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Publishes each FlowFile as a message to RabbitMQ, or to another broker of AMQP 0-9-1, and waits for the broker to
 * confirm it. The attributes that ConsumeAMQP writes, such as amqp$contentType, set the message's properties.
 */
@Component(
        nifi = "org.apache.nifi.amqp.processors.PublishAMQP",
        bundle = "nifi-amqp-nar",
        routes = {"success: what the broker has confirmed", "failure: what reached no queue, or cannot be a message"})
public final class PublishAMQP implements Sink<Publication> {
    static final String HEADERS_SOURCE = "Headers Source";
    private static final String MAX_SIZE = "Maximum Input FlowFile Size";
    private static final int MAX_NAME_BYTES = 255;
    private static final Duration FULL_QUEUE_DELAY = Duration.ofSeconds(1);

    /**
     * @param exchange The exchange. If it is empty, the Routing Key names a queue.
     * @param routingKey What the exchange chooses queues by.
     * @param guarantee Whether to wait for the broker's confirmation.
     * @param maxSize The largest FlowFile to publish. A message must fit in memory.
     * @param headersSource Where the message's headers come from.
     * @param headersPattern Matches the whole names of the attributes that become headers.
     * @param headerSeparator The character between the headers in amqp$headers.
     */
    public record Settings(
            @Property("Exchange Name") @Default("") Expression<String> exchange,
            @Property("Routing Key") Expression<String> routingKey,

            @Property(value = "Delivery Guarantee", since = Property.Since.LATER_NIFI) @Default("AT_LEAST_ONCE")
            Guarantee guarantee,

            @Property(value = MAX_SIZE, since = Property.Since.LATER_NIFI, environment = true) @Default("128 MB")
            DataSize maxSize,

            @Property(HEADERS_SOURCE) @Default("ONE_ATTRIBUTE")
            HeadersSource headersSource,

            @Property(value = "Headers Pattern", environment = true)
            @When(property = HEADERS_SOURCE, is = "ATTRIBUTES", required = true)
            @Nullable
            Pattern headersPattern,

            @Property(value = "Header Separator", nifi23 = "header.separator")
            @Default(",")
            @When(property = HEADERS_SOURCE, is = "ONE_ATTRIBUTE")
            String headerSeparator,

            @Include Broker broker) {}

    public enum Guarantee {
        /** A FlowFile succeeds once it is sent. What the broker drops is lost. */
        @Choice(value = "AT_MOST_ONCE", label = "At most once")
        AT_MOST_ONCE,
        /** A FlowFile succeeds once the broker has put it in a queue. */
        @Choice(value = "AT_LEAST_ONCE", label = "At least once")
        AT_LEAST_ONCE
    }

    public enum HeadersSource {
        /** The attributes that match the Headers Pattern. */
        @Choice(value = "FLOWFILE_ATTRIBUTES", label = "FlowFile Attributes")
        ATTRIBUTES,
        /** The attribute amqp$headers, written as name=value,name=value. */
        @Choice(value = "AMQP_HEADERS_ATTRIBUTE", label = "AMQP Headers Attribute")
        ONE_ATTRIBUTE
    }

    private final Settings settings;
    /** One for each concurrent task. */
    private final Queue<Publisher> idle = new ConcurrentLinkedQueue<>();

    private @Nullable Context context;

    public PublishAMQP(Settings settings) {
        Headers.checkSeparator(settings.headerSeparator());
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Optional<String> bestEffort() {
        return settings.guarantee() == Guarantee.AT_MOST_ONCE
                ? Optional.of("\"Delivery Guarantee\" does not wait for the broker")
                : Optional.empty();
    }

    @Override
    public int batchLimit() {
        return 4_096;
    }

    @Override
    public void start(Context context) {
        this.context = context;
    }

    @Override
    public Publication prepare(FlowFile file) {
        try {
            if (file.content().size() > settings.maxSize().bytes()) {
                throw new BadDataException("it has %s, and \"%s\" is %s. Split it, or raise the limit."
                        .formatted(new DataSize(file.content().size()), MAX_SIZE, settings.maxSize()));
            }
            return new Publication(
                    file,
                    new Publication.Message(
                            name(
                                    "exchange's name",
                                    settings.exchange().evaluate(file).strip()),
                            name("routing key", settings.routingKey().evaluate(file)),
                            MessageProperty.of(file).headers(headers(file)).build()));
        } catch (BadDataException e) {
            return new Publication(file, String.valueOf(e.getMessage()));
        }
    }

    private static String name(String what, String name) {
        if (name.getBytes(UTF_8).length <= MAX_NAME_BYTES) return name;
        throw new BadDataException("the " + what + " is longer than AMQP's " + MAX_NAME_BYTES + " bytes. Shorten it.");
    }

    private Map<String, @Nullable Object> headers(FlowFile file) {
        Pattern pattern = settings.headersPattern();
        if (pattern == null) {
            String joined = file.attribute(ConsumeAMQP.HEADERS);
            return joined == null ? Map.of() : Headers.split(joined, settings.headerSeparator());
        }
        var headers = new LinkedHashMap<String, @Nullable Object>(file.attributes());
        headers.keySet().removeIf(name -> !pattern.matcher(name).matches());
        return headers;
    }

    @Override
    public void write(List<Publication> prepared, Output out) {
        List<Publication> batch = prepared.stream().map(Publication::afresh).toList();
        Publisher publisher = publisher();
        try {
            publisher.publish(batch);
        } catch (RuntimeException e) {
            publisher.close();
            throw e;
        }
        idle.add(publisher);
        for (Publication one : batch) route(one, publisher.address(), out);
    }

    private void route(Publication one, String address, Output out) {
        switch (one.state()) {
            case ACCEPTED -> {
                out.delivered(
                        one.file(),
                        address + "E:" + one.message().exchange() + "/RK:"
                                + one.message().routingKey());
                out.send(Route.SUCCESS, one.file());
            }
            case REFUSED -> out.fail(one.file(), one.reason());
            // Not an outage, which would repeat all that the broker has accepted.
            case DECLINED, OPEN -> {
                requireNonNull(context)
                        .report(
                                Severity.WARN,
                                "The AMQP broker declined a message, as it does when a queue is full. The FlowFile waits.");
                out.keep(one.file(), FULL_QUEUE_DELAY);
                out.backOff();
            }
        }
    }

    private Publisher publisher() {
        Publisher known = idle.poll();
        if (known != null && known.isOpen()) return known;
        return new Publisher(
                settings.broker(), settings.guarantee() == Guarantee.AT_LEAST_ONCE, requireNonNull(context));
    }

    @Override
    public void close() {
        for (Publisher publisher = idle.poll(); publisher != null; publisher = idle.poll()) publisher.close();
    }
}
