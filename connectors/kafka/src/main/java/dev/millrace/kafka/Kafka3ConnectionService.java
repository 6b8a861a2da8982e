package dev.millrace.kafka;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** Holds the address, security and client properties of a Kafka cluster, for ConsumeKafka and PublishKafka. */
@Component(nifi = "org.apache.nifi.kafka.service.Kafka3ConnectionService", bundle = "nifi-kafka-3-service-nar")
public final class Kafka3ConnectionService implements KafkaConnectionService {
    static final int SESSION_MILLIS = 10_000;

    /**
     * @param servers Brokers to ask for the rest of the cluster, as host:port with commas between.
     * @param isolation Whether consumers see messages of transactions that are open or were aborted.
     * @param maxPollRecords The most messages in one batch of a consumer.
     * @param clientTimeout How long a client keeps trying one operation, such as delivering a message.
     * @param metadataWait How long a publisher waits to find a topic, for room in its buffer, or for a commit.
     * @param acknowledgementWait How long a publisher waits without any acknowledgement before it reports an outage and
     *     keeps its data for another try.
     * @param clientProperties Any property of Kafka's consumer or producer, under its own name. Those that a step sets
     *     or that would break the delivery guarantee are refused. With OAUTHBEARER, sasl_extension_NAME is a SASL extension.
     */
    public record Settings(
            @Property(value = "Bootstrap Servers", nifi23 = "bootstrap.servers")
            String servers,

            @Include Security security,

            @Property(value = "Transaction Isolation Level", nifi23 = "isolation.level") @Default("READ_COMMITTED")
            Isolation isolation,

            @Property(value = "Max Poll Records", nifi23 = "max.poll.records", min = 1) @Default("10000")
            int maxPollRecords,

            @Property(value = "Client Timeout", nifi23 = "default.api.timeout.ms") @Default("60 sec")
            Duration clientTimeout,

            @Property(value = "Max Metadata Wait Time", nifi23 = "max.block.ms", environment = true) @Default("5 sec")
            Duration metadataWait,

            @Property(value = "Acknowledgment Wait Time", nifi23 = "ack.wait.time") @Default("5 sec")
            Duration acknowledgementWait,

            @Dynamic(environment = true) SequencedMap<String, String> clientProperties) {}

    /** Which messages consumers see. */
    public enum Isolation {
        /** Only those outside transactions and those of committed ones. */
        @Choice(value = "read_committed", label = "Read Committed")
        READ_COMMITTED,
        /** All, as soon as they are written. This rules out exactly once. */
        @Choice(value = "read_uncommitted", label = "Read Uncommitted")
        READ_UNCOMMITTED
    }

    private static final Pattern SERVER = Pattern.compile("(?:\\w+://)?((?:[\\w.-]+|\\[[\\w:.%]+]):\\d{1,5})");

    private final Settings settings;
    private final List<String> servers;
    private final Map<String, String> clientProperties;
    private final Map<String, Object> security;
    private final ClassLoader libraries = Thread.currentThread().getContextClassLoader();

    public Kafka3ConnectionService(Settings settings) {
        this.settings = settings;
        this.servers = Stream.of(settings.servers().split(",", -1))
                .map(Kafka3ConnectionService::server)
                .toList();
        this.clientProperties = ClientProperties.checked(settings.clientProperties());
        this.security = settings.security().config(clientProperties);
    }

    private static String server(String text) {
        Matcher server = SERVER.matcher(text.strip());
        if (server.matches()) return server.group(1).toLowerCase(Locale.ROOT);
        throw new SettingException(
                "Bootstrap Servers",
                "\"" + text.strip()
                        + "\" is not a broker's address. Write host:port, such as localhost:9092, with commas between several.");
    }

    @Override
    public List<String> servers() {
        return servers;
    }

    @Override
    public String uri() {
        return (settings.security().protocol().isEncrypted() ? "kafkas://" : "kafka://") + servers.getFirst();
    }

    @Override
    public Map<String, Object> consumerConfig() {
        var config = new HashMap<String, Object>();
        config.put(
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                settings.isolation().name().toLowerCase(Locale.ROOT));
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, settings.maxPollRecords());
        config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, millis(settings.clientTimeout()));
        config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 2 << 20);
        config.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 16 << 20);
        // A broker answers as soon as it has a message. This only bounds how long an idle fetch holds up the next.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 250);
        // The newer group protocol takes these from the broker, and refuses them here.
        if (!"consumer".equalsIgnoreCase(clientProperties.get(ConsumerConfig.GROUP_PROTOCOL_CONFIG))) {
            config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, SESSION_MILLIS);
            config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        }
        return completed(config);
    }

    @Override
    public Map<String, Object> producerConfig() {
        var config = new HashMap<String, Object>();
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, millis(settings.metadataWait()));
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
        // Every batch of FlowFiles ends with a flush, so no message waits this long for company.
        config.put(ProducerConfig.LINGER_MS_CONFIG, 100);
        Map<String, Object> all = completed(config);
        // The client insists that a delivery may take as long as a linger and a request.
        long least =
                number(all, ProducerConfig.LINGER_MS_CONFIG) + number(all, ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG);
        all.putIfAbsent(
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                millis(Duration.ofMillis(
                        Math.max(least, settings.clientTimeout().toMillis()))));
        return all;
    }

    @Override
    public ClassLoader libraries() {
        return libraries;
    }

    @Override
    public Duration acknowledgementWait() {
        return settings.acknowledgementWait();
    }

    /** Adds what both kinds of client need, and then the user's own properties. */
    private Map<String, Object> completed(Map<String, Object> config) {
        config.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
        config.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, millis(settings.clientTimeout()) / 2);
        config.put(CommonClientConfigs.RETRY_BACKOFF_MS_CONFIG, 20);
        config.put(CommonClientConfigs.METADATA_MAX_AGE_CONFIG, 30_000);
        // The system sizes socket buffers to the link, unless it is told a size.
        config.put(CommonClientConfigs.SEND_BUFFER_CONFIG, -1);
        config.put(CommonClientConfigs.RECEIVE_BUFFER_CONFIG, -1);
        // Both cost start-up time.
        config.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        config.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, List.of());
        config.putAll(security);
        config.putAll(clientProperties);
        return config;
    }

    private static int millis(Duration time) {
        return Math.clamp(time.toMillis(), 0, Integer.MAX_VALUE);
    }

    private static long number(Map<String, Object> config, String name) {
        return Long.parseLong(String.valueOf(config.get(name)).strip());
    }
}
