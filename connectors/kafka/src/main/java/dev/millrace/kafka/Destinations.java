package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses topics and partitions. It does not use the producer's partitioner class, since steps share producers. */
public final class Destinations {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    /**
     * @param topic The topic to publish to.
     * @param partitioner How a message's partition is chosen.
     * @param partition The number of the partition to publish to. If it gives nothing, the partitioner chooses.
     */
    public record Settings(
            @Property("Topic Name") Expression<String> topic,

            @Property(value = "Partitioner Class", nifi23 = "partitioner.class") @Default("DEFAULT")
            Partitioner partitioner,

            @Property(value = "Partition", nifi23 = "partition") @Nullable
            Expression<String> partition) {}

    /** Ways to choose a partition. */
    public enum Partitioner {
        /** By the hash of the key, as Kafka's own clients do. Messages without one fill a batch for each in turn. */
        @Choice(value = "org.apache.kafka.clients.producer.internals.DefaultPartitioner", label = "DefaultPartitioner")
        DEFAULT,
        /** Each message goes to the next. */
        @Choice(
                value = "org.apache.kafka.clients.producer.RoundRobinPartitioner",
                label = "RoundRobinPartitioner",
                formerly = "org.apache.nifi.processors.kafka.pubsub.Partitioners$RoundRobinPartitioner")
        ROUND_ROBIN,
        /** By Partition, which may give any text: the number of a partition chooses that, and all else is hashed. */
        @Choice(
                value = "org.apache.nifi.processors.kafka.pubsub.Partitioners.ExpressionLanguagePartitioner",
                label = "Expression Language Partitioner",
                formerly = "org.apache.nifi.processors.kafka.pubsub.Partitioners$ExpressionLanguagePartitioner")
        EXPRESSION
    }

    private final Settings settings;
    private final @Nullable String fixedTopic;
    private final Map<String, Integer> turns = new HashMap<>();

    Destinations(Settings settings) {
        this.settings = settings;
        this.fixedTopic = checked("Topic Name", settings.topic(), name -> Topics.checked(name.strip()));
        if (settings.partition() != null) {
            checked("Partition", settings.partition(), text -> destination("", text));
        } else if (settings.partitioner() == Partitioner.EXPRESSION) {
            throw new SettingException(
                    "Partition", "it is required by the Expression Language Partitioner. Give it a value.");
        }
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

    private Destination destination(String topic, String partition) {
        if (settings.partitioner() == Partitioner.EXPRESSION) return new Destination(topic, null, partition);
        if (partition.isBlank()) return new Destination(topic, null, null);
        if (NUMBER.matcher(partition.strip()).matches())
            return new Destination(topic, Integer.valueOf(partition.strip()), null);
        throw new BadDataException("the partition \"" + partition
                + "\" is not a number. To choose by any text, use the Expression Language Partitioner.");
    }

    boolean isFixed(String topic) {
        return topic.equals(fixedTopic);
    }

    /** Null leaves the choice to the producer. For one thread at a time. */
    @Nullable
    Integer partition(Destination to, int partitions) {
        String key = to.partitionKey();
        if (to.partition() != null) return to.partition();
        if (key != null) {
            boolean named = NUMBER.matcher(key).matches() && Integer.parseInt(key) < partitions;
            return named ? Integer.parseInt(key) : Math.abs(key.hashCode() % partitions);
        }
        if (settings.partitioner() != Partitioner.ROUND_ROBIN) return null;
        return turns.compute(to.topic(), (topic, last) -> last == null ? 0 : (last + 1) % partitions);
    }
}
