package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SyntaxException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;

/**
 * The topics that a consumer reads.
 *
 * @param names empty if there is a pattern
 */
record Topics(List<String> names, @Nullable Pattern pattern) {
    private static final Pattern NAME = Pattern.compile("(?!\\.{1,2}$)[\\w.-]{1,249}");

    /** From names with commas between. */
    static Topics named(String list) {
        var names = Stream.of(list.split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .map(Topics::checked)
                .toList();
        if (names.isEmpty()) throw new BadDataException("it names no topic.");
        return new Topics(names, null);
    }

    static Topics matching(String regex) {
        try {
            return new Topics(List.of(), Pattern.compile(regex.strip()));
        } catch (PatternSyntaxException e) {
            throw new SyntaxException(
                    e.getDescription(), e.getPattern(), e.getIndex(), 1, "Correct the regular expression.");
        }
    }

    static String checked(String name) {
        if (NAME.matcher(name).matches()) return name;
        throw new BadDataException("\"" + name
                + "\" cannot be the name of a topic. Use 1 to 249 letters, digits, dots, hyphens and underscores.");
    }

    /** As in Kafka's client, a pattern leaves out the brokers' own topics. */
    boolean include(String topic) {
        if (pattern == null) return names.contains(topic);
        return pattern.matcher(topic).matches() && !Topic.isInternal(topic);
    }

    void subscribe(KafkaConsumer<?, ?> consumer, ConsumerRebalanceListener listener) {
        if (pattern == null) consumer.subscribe(names, listener);
        else consumer.subscribe(pattern, listener);
    }
}
