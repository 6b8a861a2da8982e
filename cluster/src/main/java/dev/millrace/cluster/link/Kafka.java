package dev.millrace.cluster.link;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.OutageException;
import dev.millrace.cluster.ClusterOptions;
import dev.millrace.engine.run.Causes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A node's way to its cluster's Kafka: the names of things, and clients with the settings that safety rests on. */
public final class Kafka implements AutoCloseable {
    /** How long one request may take before Kafka counts as away. */
    public static final Duration PATIENCE = Duration.ofSeconds(10);

    public static final int MAX_RECORD = 8 << 20;
    private static final Duration CLOSING = Duration.ofSeconds(2);
    private static final int MOST_REPLICAS = 3;

    private final ClusterOptions options;
    private final Seal seal;
    private final Set<String> made = ConcurrentHashMap.newKeySet();
    private @Nullable Admin admin;
    private @Nullable KafkaProducer<byte[], byte[]> producer;
    private boolean closed;

    public Kafka(ClusterOptions options) {
        this.options = options;
        this.seal = new Seal(options.name(), options.secret());
    }

    public Seal seal() {
        return seal;
    }

    /** Of the topic, and of the consumer group that reads it. */
    public String name(Topic topic) {
        return options.name() + "." + topic.suffix();
    }

    public List<TopicPartition> partitions(Topic topic) {
        return IntStream.range(0, topic.partitions())
                .mapToObj(number -> new TopicPartition(name(topic), number))
                .toList();
    }

    /** Makes the topic unless it exists, and returns its name. */
    public String ensure(Topic topic) {
        String name = name(topic);
        if (made.contains(name)) return name;
        try {
            int partitions = requireNonNull(
                            await(admin().describeTopics(List.of(name)).allTopicNames())
                                    .get(name))
                    .partitions()
                    .size();
            if (partitions != topic.partitions()) {
                throw new OutageException("The topic " + name + " has " + partitions + " partitions, and must have "
                        + topic.partitions() + ".");
            }
        } catch (UnknownTopicOrPartitionException e) {
            create(name, topic);
        }
        made.add(name);
        return name;
    }

    public synchronized Admin admin() {
        requireOpen();
        if (admin == null) {
            admin = Failures.making(() ->
                    Admin.create(config(Map.of(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, millis(PATIENCE)))));
        }
        return admin;
    }

    /** The one that all parts of the node share. */
    public synchronized KafkaProducer<byte[], byte[]> producer() {
        requireOpen();
        if (producer == null) producer = newProducer(Map.of());
        return producer;
    }

    public KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> own) {
        Map<String, Object> config = config(Map.of(
                ProducerConfig.ACKS_CONFIG,
                "all",
                ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG,
                true,
                ProducerConfig.COMPRESSION_TYPE_CONFIG,
                "none",
                ProducerConfig.LINGER_MS_CONFIG,
                1,
                ProducerConfig.BATCH_SIZE_CONFIG,
                64 << 10,
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                MAX_RECORD,
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                millis(PATIENCE),
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                millis(PATIENCE.multipliedBy(2))));
        config.putAll(own);
        return Failures.making(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** One in no group, to be assigned its partitions. */
    public KafkaConsumer<byte[], byte[]> newReader() {
        return newConsumer(Map.of());
    }

    /** A reader of what is there already: it takes much at once, and no fetch that waits for more keeps it from closing. */
    public KafkaConsumer<byte[], byte[]> newBrowser() {
        return newConsumer(Map.of(
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                10,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                MAX_RECORD));
    }

    /** One in the topic's group, which keeps its partitions when others come and go. */
    public KafkaConsumer<byte[], byte[]> newMember(Topic topic, String clientId, Duration session) {
        return newConsumer(Map.of(
                ConsumerConfig.GROUP_ID_CONFIG, name(topic),
                ConsumerConfig.CLIENT_ID_CONFIG, clientId,
                // The newer protocol leaves the session to the broker, whose 45 s would be the time that a failover
                // takes.
                ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic",
                ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, CooperativeStickyAssignor.class.getName(),
                ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, millis(session),
                ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1000,
                ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, millis(Duration.ofMinutes(10))));
    }

    public Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec which) {
        var specs = new HashMap<TopicPartition, OffsetSpec>();
        partitions.forEach(partition -> specs.put(partition, which));
        var offsets = new HashMap<TopicPartition, Long>();
        await(admin().listOffsets(specs).all()).forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }

    /** Asks for all before these offsets to be deleted. */
    public KafkaFuture<Void> trim(Map<TopicPartition, Long> offsets) {
        var cuts = new HashMap<TopicPartition, RecordsToDelete>();
        offsets.forEach((partition, offset) -> cuts.put(partition, RecordsToDelete.beforeOffset(offset)));
        return admin().deleteRecords(cuts).all();
    }

    /** Words a failure of Kafka's for users. */
    public OutageException outage(Throwable cause) {
        if (cause instanceof OutageException worded) return worded;
        return new OutageException(Failures.describe("The cluster's Kafka at " + options.brokers(), cause), cause);
    }

    public String explain(Throwable cause) {
        return Causes.describe(outage(cause));
    }

    public static String forged(ConsumerRecord<?, ?> record) {
        return "Offset " + record.offset() + " of " + record.topic() + "-" + record.partition()
                + " was not written by a node of this cluster, and was ignored. Check who may write to that topic.";
    }

    /** The result of a call that ends by itself; its failure is thrown as it is. */
    public static <T> T await(Future<T> call) {
        try {
            return call.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new KafkaException(e.getCause());
        }
    }

    public static void close(KafkaConsumer<?, ?> consumer) {
        consumer.close(CloseOptions.timeout(CLOSING));
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (producer != null) producer.close(CLOSING);
        if (admin != null) admin.close(Duration.ZERO);
    }

    private void create(String name, Topic topic) {
        int replicas =
                Math.min(MOST_REPLICAS, await(admin().describeCluster().nodes()).size());
        var settings = new HashMap<>(topic.settings());
        settings.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(MAX_RECORD + (1 << 10)));
        settings.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, replicas == MOST_REPLICAS ? "2" : "1");
        settings.put(TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG, "false");
        try {
            await(admin().createTopics(
                            List.of(new NewTopic(name, topic.partitions(), (short) replicas).configs(settings)))
                    .all());
        } catch (TopicExistsException madeByAnotherNode) {
            // With the same settings.
        }
        awaitKnown(topic);
    }

    /** The brokers hear of a new topic a moment after the controller has made it. */
    private void awaitKnown(Topic topic) {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); ; LockSupport.parkNanos(50_000_000)) {
            try {
                offsets(partitions(topic), OffsetSpec.latest());
                return;
            } catch (UnknownTopicOrPartitionException e) {
                if (System.nanoTime() > deadline) throw e;
            }
        }
    }

    private KafkaConsumer<byte[], byte[]> newConsumer(Map<String, Object> own) {
        Map<String, Object> config = config(Map.of(
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                4096,
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                MAX_RECORD,
                ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                millis(PATIENCE)));
        config.putAll(own);
        return Failures.making(
                () -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    private Map<String, Object> config(Map<String, Object> own) {
        var config = new HashMap<String, Object>(options.clientProperties());
        config.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, options.brokers());
        config.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, millis(PATIENCE));
        config.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        config.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
        config.putAll(own);
        return config;
    }

    private void requireOpen() {
        if (closed) throw new OutageException("This node has left its cluster.");
    }

    private static int millis(Duration time) {
        return (int) time.toMillis();
    }
}
