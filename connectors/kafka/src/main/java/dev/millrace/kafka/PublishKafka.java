package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.TransactionalSink;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/**
 * Publishes FlowFiles to Kafka: each as one message, split at a demarcator, or a message for each record. In a stateless
 * group that ConsumeKafka feeds from the same cluster, all PublishKafka steps share one transaction with the consumed
 * offsets, which makes the group exactly once. Elsewhere it is at least once.
 */
@Component(
        nifi = "org.apache.nifi.kafka.processors.PublishKafka",
        bundle = "nifi-kafka-nar",
        routes = {"success: Published.", "failure: What cannot be published, unless the Failure Strategy is Rollback."})
public class PublishKafka implements TransactionalSink<Publication> {
    /** The number of messages that were published for the FlowFile. */
    @Writes
    static final String MESSAGE_COUNT = "msg.count";

    private static final AttributeNames WRITTEN = AttributeNames.of(MESSAGE_COUNT);

    /** @param onFailure What becomes of a FlowFile that cannot be published. While Kafka is away, FlowFiles always wait. */
    public record Settings(
            @Include ProducerSettings producer,
            @Property("Failure Strategy") @Default("ROUTE") OnFailure onFailure,
            @Include Destinations.Settings destination,
            @Include MessageMaker.Settings messages) {}

    /** What becomes of a FlowFile that cannot be published. */
    public enum OnFailure {
        /** It goes to "failure". */
        @Choice("Route to Failure")
        ROUTE,
        /** Its batch is tried again, and nothing overtakes it. */
        @Choice("Rollback")
        ROLLBACK
    }

    private final Settings settings;
    private final Destinations destinations;
    private final MessageMaker maker;
    private @Nullable Context context;
    private @Nullable Outlet outlet;

    public PublishKafka(Settings settings) {
        this.settings = settings;
        this.destinations = new Destinations(settings.destination());
        if (settings.destination().partitioner() == Destinations.Partitioner.RECORD_PATH
                && settings.messages().records().reader() == null) {
            throw new SettingException(
                    "Partitioner Class",
                    "the RecordPath Partitioner needs records. Publish records, or choose another.");
        }
        this.maker = new MessageMaker(
                settings.messages(), destinations, settings.producer().maxRequestBytes());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Optional<String> bestEffort() {
        return switch (settings.producer().acks()) {
            case ALL -> Optional.empty();
            case LEADER -> Optional.of("\"Delivery Guarantee\" waits for one broker, whose crash can lose messages");
            case NONE -> Optional.of("\"Delivery Guarantee\" waits for no broker");
        };
    }

    @Override
    public Optional<String> obstacle(Source<?> source) {
        if (!(source instanceof ConsumeKafka consumer)) return Optional.of("the source is not ConsumeKafka");
        List<String> from = consumer.cluster().servers();
        List<String> to = settings.producer().cluster().servers();
        if (Collections.disjoint(from, to)) {
            return Optional.of("it writes to %s and the source reads from %s, and a transaction spans one cluster"
                    .formatted(String.join(",", to), String.join(",", from)));
        }
        if (!"read_committed".equals(consumer.cluster().consumerConfig().get(ConsumerConfig.ISOLATION_LEVEL_CONFIG))) {
            return Optional.of("the source's isolation level, read_uncommitted, lets aborted messages in");
        }
        return settings.producer().transactions() ? Optional.empty() : Optional.of("\"Transactions Enabled\" is false");
    }

    @Override
    public Optional<String> conflict(TransactionalSink<?> other) {
        if (!(other instanceof PublishKafka publisher)) return Optional.of("only one of them writes to Kafka");
        return settings.producer()
                .difference(publisher.settings.producer())
                .map(setting -> "they differ in \"" + setting + "\". Set it the same on both");
    }

    @Override
    public Transaction join(Source<?> source, List<? extends TransactionalSink<?>> members) {
        List<PublishKafka> publishers =
                members.stream().map(PublishKafka.class::cast).toList();
        // The members differ in nothing else, and each holds its own messages to its own limit.
        ProducerSettings roomiest = publishers.stream()
                .map(member -> member.settings.producer())
                .max(Comparator.comparingInt(ProducerSettings::maxRequestBytes))
                .orElseThrow();
        var transaction = new SharedTransaction(roomiest, requireNonNull(context));
        ((ConsumeKafka) source).leaveOffsetsToTransaction();
        for (PublishKafka member : publishers) member.outlet = transaction;
        return transaction;
    }

    @Override
    public void start(Context context) {
        this.context = context;
    }

    @Override
    public Publication prepare(FlowFile file) throws IOException {
        return Publication.of(file, maker);
    }

    @Override
    public synchronized void write(List<Publication> batch, Output out) throws IOException {
        var deliveries = new ArrayList<Delivery>(batch.size());
        for (Publication publication : batch)
            deliveries.add(new Delivery(publication, destinations, settings.onFailure() == OnFailure.ROLLBACK));
        if (outlet == null) outlet = new OwnProducer(settings.producer(), requireNonNull(context));
        outlet.publish(deliveries);
        route(deliveries, out);
    }

    private void route(List<Delivery> deliveries, Output out) {
        // Provenance stores an event as its differences from the last, so those of a kind are kept together.
        noteDelivered(deliveries, out);
        for (Delivery delivery : deliveries) {
            String problem = delivery.problem();
            if (problem == null) out.send(Route.SUCCESS, delivery.file().with(WRITTEN, delivery.count()));
            else out.fail(delivery.file(), problem);
        }
    }

    private void noteDelivered(List<Delivery> deliveries, Output out) {
        var totals = new HashMap<String, Long>();
        var addresses = new HashMap<String, String>();
        for (Delivery delivery : deliveries) {
            if (delivery.problem() != null) continue;
            delivery.forEachTopic((topic, count) -> {
                totals.merge(topic, count, Long::sum);
                out.delivered(delivery.file(), addresses.computeIfAbsent(topic, this::address));
            });
        }
        totals.forEach((topic, count) -> {
            out.count("Messages Sent", count);
            out.count("Messages Sent to " + topic, count);
        });
    }

    private String address(String topic) {
        return settings.producer().cluster().uri() + "/" + topic;
    }

    @Override
    public synchronized void close() {
        // A shared transaction is the engine's to close.
        if (outlet instanceof OwnProducer own) own.close();
        outlet = null;
    }
}
