package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.expression.path.RecordPaths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Chooses topics and partitions. It does not set the producer's partitioner class, since steps share producers. */
public final class Destinations {
    private static final String NIFI_PARTITIONERS = "org.apache.nifi.processors.kafka.pubsub.Partitioners";

    /**
     * @param topic The topic to publish to.
     * @param partitioner How a message's partition is chosen. For a class of your own, leave this at its default and set
     *     the client property partitioner.class.
     * @param partition The number of the partition to publish to. If it gives nothing, the partitioner chooses. Two
     *     partitioners read it in their own way.
     * @param reserved Keeps partitions for some keys, with a rule on each line. {@code 0-2: TSS.*} sends the keys that
     *     match to partitions 0 to 2, and all others to the rest; the partitioner chooses among those. With
     *     {@code 0-2 in turn: TSS}, even one key is spread over all three, which gives up its order.
     */
    public record Settings(
            @Property("Topic Name") Expression<String> topic,

            @Property(value = "Partitioner Class", nifi23 = "partitioner.class") @Default("DEFAULT")
            Partitioner partitioner,

            @Property(value = "Partition", nifi23 = "partition") @Nullable
            Expression<String> partition,

            @Property(value = "Reserved Partitions", since = Property.Since.MILLRACE) @Nullable
            ReservedPartitions reserved) {}

    /** Ways to choose a partition. */
    public enum Partitioner {
        /** By the hash of the key, as Kafka's own clients do. Messages without one fill a batch for each in turn. */
        @Choice(value = "org.apache.kafka.clients.producer.internals.DefaultPartitioner", label = "DefaultPartitioner")
        DEFAULT,
        /** Each message goes to the next. */
        @Choice(
                value = "org.apache.kafka.clients.producer.RoundRobinPartitioner",
                label = "RoundRobinPartitioner",
                formerly = NIFI_PARTITIONERS + "$RoundRobinPartitioner")
        ROUND_ROBIN,
        /** By Partition, which may give any text: the number of a partition chooses that, and all else is hashed. */
        @Choice(
                value = NIFI_PARTITIONERS + ".ExpressionLanguagePartitioner",
                label = "Expression Language Partitioner",
                formerly = NIFI_PARTITIONERS + "$ExpressionLanguagePartitioner")
        EXPRESSION,
        /** By the hash of what Partition, a RecordPath, selects in each record. */
        @Choice(value = NIFI_PARTITIONERS + "$RecordPathPartitioner", label = "RecordPath Partitioner")
        RECORD_PATH
    }

    /** Partitions that messages take in turn: those of a rule, or the others. */
    private record Round(String topic, ReservedPartitions.@Nullable Rule rule) {}

    private record Size(String topic, int partitions) {}

    private final Settings settings;
    private final @Nullable String fixedTopic;
    private final @Nullable RecordPath fixedPath;
    private final Map<Round, Integer> turns = new HashMap<>();
    private final Map<Size, List<Integer>> unreserved = new HashMap<>();

    Destinations(Settings settings) {
        this.settings = settings;
        this.fixedTopic = checked("Topic Name", settings.topic(), name -> Topics.checked(name.strip()));
        Expression<String> partition = settings.partition();
        boolean byPath = settings.partitioner() == Partitioner.RECORD_PATH;
        if (partition == null && (byPath || settings.partitioner() == Partitioner.EXPRESSION)) {
            throw new SettingException(
                    "Partition",
                    "it is required by the " + (byPath ? "RecordPath" : "Expression Language")
                            + " Partitioner. Give it a value.");
        }
        if (partition != null) checked("Partition", partition, text -> destination("", text));
        this.fixedPath = byPath ? checked("Partition", requireNonNull(partition), RecordPaths::compile) : null;
    }

    private static <T> @Nullable T checked(String property, Expression<String> setting, Function<String, T> parse) {
        try {
            return setting.constant().map(parse).orElse(null);
        } catch (BadDataException e) {
            throw new SettingException(property, String.valueOf(e.getMessage()));
        }
    }

    Destination of(FlowFile file) {
        String topic = fixedTopic != null
                ? fixedTopic
                : Topics.checked(settings.topic().evaluate(file).strip());
        return destination(
                topic, settings.partition() == null ? "" : settings.partition().evaluate(file));
    }

    /** What chooses the partition of each of the FlowFile's records, if they choose. */
    @Nullable
    RecordPath path(FlowFile file) {
        if (fixedPath != null || settings.partitioner() != Partitioner.RECORD_PATH) return fixedPath;
        return RecordPaths.compile(requireNonNull(settings.partition()).evaluate(file));
    }

    private Destination destination(String topic, String partition) {
        if (settings.partitioner() == Partitioner.EXPRESSION)
            return new Destination(topic, null, Destination.Token.of(partition));
        if (partition.isBlank() || settings.partitioner() == Partitioner.RECORD_PATH)
            return new Destination(topic, null, null);
        if (Destination.NUMBER.matcher(partition.strip()).matches())
            return new Destination(topic, Integer.valueOf(partition.strip()), null);
        throw new BadDataException("the partition \"" + partition
                + "\" is not a number. To choose by any text, use the Expression Language Partitioner.");
    }

    boolean isFixed(String topic) {
        return topic.equals(fixedTopic);
    }

    /** The partitions that any key may use; null if none is reserved. For one thread at a time. */
    @Nullable
    List<Integer> unreserved(String topic, int partitions) {
        ReservedPartitions reserved = settings.reserved();
        if (reserved == null) return null;
        return unreserved.computeIfAbsent(new Size(topic, partitions), size -> reserved.others(topic, partitions));
    }

    /** Null leaves the choice to the producer. For one thread at a time. */
    @Nullable
    Integer partition(Message message, int partitions, @Nullable List<Integer> unreserved) {
        Destination to = message.to();
        if (to.partition() != null) return to.partition();
        if (unreserved == null) {
            boolean chosenHere = to.token() != null || settings.partitioner() == Partitioner.ROUND_ROBIN;
            return chosenHere ? choose(message, null, partitions) : null;
        }
        ReservedPartitions.Rule rule = requireNonNull(settings.reserved()).ruleFor(message.key());
        List<Integer> allowed = rule == null ? unreserved : rule.partitions().numbers();
        return allowed.get(choose(message, rule, allowed.size()));
    }

    private int choose(Message message, ReservedPartitions.@Nullable Rule rule, int count) {
        boolean inTurn = settings.partitioner() == Partitioner.ROUND_ROBIN || (rule != null && rule.inTurn());
        Destination.Token token = message.to().token();
        if (!inTurn && token != null) return token.among(count);
        if (!inTurn && message.key() != null) return Utils.toPositive(Utils.murmur2(message.key())) % count;
        return turns.compute(
                new Round(message.to().topic(), rule), (round, last) -> last == null ? 0 : (last + 1) % count);
    }
}
