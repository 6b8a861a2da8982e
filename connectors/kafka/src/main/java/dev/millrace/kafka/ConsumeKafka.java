package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Reads messages from Kafka topics as a member of a consumer group. Offsets are committed once the messages are safe. In a
 * stateless group whose PublishKafka steps write to the same cluster, they are committed in one transaction with the
 * output, so that each message has its effect exactly once.
 */
@Component(
        nifi = "org.apache.nifi.kafka.processors.ConsumeKafka",
        bundle = "nifi-kafka-nar",
        routes = {
            "success: The messages.",
            "parse failure: A message that cannot be read as records, unchanged. Exists only for that strategy."
        })
public class ConsumeKafka implements Source<Poll> {
    /** The topic that the messages came from. */
    @Writes
    static final String TOPIC = "kafka.topic";
    /** Their partition. */
    @Writes
    static final String PARTITION = "kafka.partition";
    /** The offset of the first message. */
    @Writes
    static final String OFFSET = "kafka.offset";
    /** The offset of the last message, in a FlowFile that can hold several. */
    @Writes
    static final String MAX_OFFSET = "kafka.max.offset";
    /** The number of messages or records, in a FlowFile that can hold several. */
    @Writes
    static final String COUNT = "kafka.count";
    /** The earliest timestamp, in milliseconds since 1970. */
    @Writes
    static final String TIMESTAMP = "kafka.timestamp";
    /** The key, in a FlowFile of one message or with Separate By Key. Absent if the key is null. */
    @Writes
    static final String KEY = "kafka.key";
    /** In a FlowFile for one message with no content: true if its value is null, and false if it is empty. */
    @Writes
    static final String TOMBSTONE = "kafka.tombstone";
    /** The number of headers, in a FlowFile of one message. */
    @Writes
    static final String HEADER_COUNT = "kafka.header.count";
    /** The value of Commit Offsets. */
    @Writes
    static final String OFFSETS_COMMITTED = "kafka.consumer.offsets.committed";

    /** The consumer group. Only the processors of NiFi 1 write it. */
    @Writes
    static final String GROUP = "kafka.consumer.id";
    /** The leader epoch of the first message. Only the processors of NiFi 1 write it. */
    @Writes
    static final String LEADER_EPOCH = "kafka.leader.epoch";

    /**
     * @param cluster The Kafka cluster to read from.
     * @param group The consumer group. Its members share the partitions, and it remembers how far they have read.
     * @param topicFormat How Topics is to be read.
     * @param topics Topic names with commas between, or a regular expression.
     * @param start Where to begin in a partition for which the group has no valid offset.
     * @param commitOffsets If false, only a transaction may commit offsets, and a flow that cannot be exactly once is
     *     refused. If true, a transaction still does where the flow allows one.
     * @param maxSize The most to fetch from a broker at once. One batch of a producer is always fetched whole.
     * @param strategy How messages become FlowFiles.
     * @param demarcator What to put between messages.
     * @param separateByKey Whether messages with different keys go to different FlowFiles.
     */
    @NoEffect(value = "Max Uncommitted Time", because = "messages are passed on as soon as they arrive")
    public record Settings(
            @Property("Kafka Connection Service") KafkaConnectionService cluster,
            @Property("Group ID") String group,
            @Property("Topic Format") @Default("NAMES") TopicFormat topicFormat,
            @Property(value = "Topics", environment = true) String topics,

            @Property(value = "Auto Offset Reset", nifi23 = "auto.offset.reset") @Default("LATEST")
            Start start,

            @Property("Commit Offsets") @Default("true") boolean commitOffsets,

            @Property(value = "Max Uncommitted Size", since = Property.Since.LATER_NIFI) @Nullable
            DataSize maxSize,

            @Property("Processing Strategy") @Default("FLOW_FILE")
            Strategy strategy,

            @Include MessageAttributes.Settings attributes,

            @Property("Message Demarcator")
            @When(property = "Processing Strategy", is = "DEMARCATOR", required = true)
            @Nullable
            String demarcator,

            @Property("Separate By Key") @Default("false") @When(property = "Message Demarcator")
            boolean separateByKey,

            @Include RecordPacker.Settings records,
            @Include Reading reading) {}

    /**
     * What the processors of NiFi 1 do in their own way.
     *
     * @param namesGroup whether FlowFiles say which group read them
     */
    public record Dialect(Route parseFailure, boolean namesGroup, HostPartitions hosts) {}

    /** How topics are named. */
    public enum TopicFormat {
        /** One or more names. */
        @Choice("names")
        NAMES,
        /** A regular expression that matches whole names. New topics are found within half a minute. */
        @Choice("pattern")
        PATTERN
    }

    /** Where a group with no offset begins. */
    public enum Start {
        /** At the oldest message. */
        @Choice("earliest")
        EARLIEST,
        /** At the next message to arrive. */
        @Choice("latest")
        LATEST,
        /** Nowhere: it is an error. */
        @Choice("none")
        NONE
    }

    /** How messages become FlowFiles. */
    public enum Strategy {
        /** One FlowFile for each. */
        @Choice("FLOW_FILE")
        FLOW_FILE,
        /** Many in one FlowFile, with a demarcator between. */
        @Choice("DEMARCATOR")
        DEMARCATOR,
        /** Many in one FlowFile, read and written as records. */
        @Choice("RECORD")
        RECORD
    }

    private final Settings settings;
    private final Dialect dialect;
    private final Topics topics;
    private final Packer packer;
    private Reading reading;
    private @Nullable Context context;
    private @Nullable GroupMember member;
    private volatile boolean inTransaction;

    public ConsumeKafka(Settings settings) {
        this(settings, new Dialect(new Route("parse failure"), false, HostPartitions.NONE));
    }

    protected ConsumeKafka(Settings settings, Dialect dialect) {
        this.settings = settings;
        this.dialect = dialect;
        this.reading = settings.reading();
        if (settings.group().isBlank()) throw new SettingException("Group ID", "it is blank. Name the consumer group.");
        try {
            topics = settings.topicFormat() == TopicFormat.NAMES
                    ? Topics.named(settings.topics())
                    : Topics.matching(settings.topics());
        } catch (BadDataException e) {
            throw new SettingException("Topics", String.valueOf(e.getMessage()));
        }
        reading.check(topics, dialect.hosts());
        var attributes = new MessageAttributes(
                settings.attributes(),
                settings.cluster().uri(),
                settings.commitOffsets(),
                dialect.namesGroup() ? settings.group() : null);
        packer = switch (settings.strategy()) {
            case FLOW_FILE -> attributes::sendEach;
            case DEMARCATOR ->
                new DemarcatedPacker(
                        attributes, requireNonNull(settings.demarcator()).getBytes(UTF_8), settings.separateByKey());
            case RECORD ->
                new RecordPacker(settings.records(), attributes, settings.separateByKey(), dialect.parseFailure());
        };
    }

    @Override
    public Set<Route> routes() {
        return settings.strategy() == Strategy.RECORD
                ? Set.of(Route.SUCCESS, dialect.parseFailure())
                : Set.of(Route.SUCCESS);
    }

    @Override
    public Optional<String> needsTransaction() {
        return settings.commitOffsets() ? Optional.empty() : Optional.of("Commit Offsets");
    }

    @Override
    public Optional<String> deadLetterObstacle(String topic) {
        try {
            return topics.include(Topics.checked(topic))
                    ? Optional.of("it reads \"" + topic + "\" itself, so a dead letter would come round for ever")
                    : Optional.empty();
        } catch (BadDataException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    @Override
    public void start(Context context) throws IOException {
        this.context = context;
        if (!dialect.hosts().byHost().isEmpty())
            reading = reading.with(dialect.hosts().here());
    }

    @Override
    public @Nullable Poll poll(Output out) throws IOException {
        GroupMember.Taken taken = reading.isOfNothing() ? null : take();
        if (taken == null) return null;
        try {
            for (var messages : taken.messages()) {
                packer.pack(messages, out);
                out.count("Records Received from " + messages.getFirst().topic(), messages.size());
            }
            for (DeadLetter letter : taken.poll().deadLetters()) {
                if (!inTransaction) letter.sendAlone(settings.cluster());
                out.count("Dead Letters", 1);
            }
            return taken.poll();
        } catch (IOException | RuntimeException | Error e) {
            requireNonNull(member).rewind(taken.poll(), e);
            throw e;
        }
    }

    @Override
    public boolean waitsInPoll() {
        return !reading.isOfNothing();
    }

    @Override
    public void pause() {
        try {
            // A flow that starts out full has no group to keep, and should leave the partitions to others.
            if (member != null) member.hold();
        } catch (KafkaException e) {
            throw outage(e);
        }
    }

    @Override
    public void acknowledge(List<Poll> polls) {
        requireNonNull(member).acknowledge(Poll.join(polls), inTransaction);
    }

    @Override
    public void rewind(List<Poll> polls, Throwable cause) {
        requireNonNull(member).rewind(Poll.join(polls), cause);
    }

    @Override
    public boolean pacesRetries() {
        return member != null && member.isSearching();
    }

    @Override
    public boolean isDry() {
        return reading.isOfNothing() || (member != null && member.isDry());
    }

    @Override
    public void close() {
        GroupMember leaving = member;
        member = null;
        if (leaving != null) leaving.close();
    }

    /** Connects to the cluster, apart from any flow. Services for TLS and tokens must have been started. */
    public GroupOffsets offsets() {
        return new GroupOffsets(
                settings.cluster(), settings.group(), topics, settings.reading().partitions());
    }

    KafkaConnectionService cluster() {
        return settings.cluster();
    }

    /** From now on, only a transaction commits offsets. */
    void leaveOffsetsToTransaction() {
        inTransaction = true;
    }

    private GroupMember.@Nullable Taken take() {
        try {
            if (member == null) {
                var consumer = Clients.consumer(settings.cluster(), config());
                member = new GroupMember(
                        consumer, topics, reading, settings.start() == Start.LATEST, requireNonNull(context));
            }
            return member.take();
        } catch (KafkaException e) {
            throw outage(e);
        }
    }

    private OutageException outage(KafkaException failure) {
        // Some failures leave a client useless. Without partitions, nothing is lost by starting anew.
        if (member != null && member.ownsNothing() && !(failure instanceof RetriableException)) close();
        return Failures.outage(settings.cluster(), failure);
    }

    private Map<String, Object> config() {
        Map<String, Object> config = settings.cluster().consumerConfig();
        config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group());
        config.put(
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, settings.start().name().toLowerCase(Locale.ROOT));
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        if (reading.partitions() != null) ChosenPartitions.askFor(reading.partitions(), config);
        if (settings.maxSize() != null) {
            config.put(
                    ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                    Math.clamp(settings.maxSize().bytes(), 1, Integer.MAX_VALUE));
        }
        return config;
    }
}
