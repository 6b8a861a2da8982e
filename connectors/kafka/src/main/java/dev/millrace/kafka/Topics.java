package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SyntaxException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** The topics that a consumer reads. */
interface Topics {
    Pattern NAME = Pattern.compile("(?!\\.{1,2}$)[\\w.-]{1,249}");

    void subscribe(KafkaConsumer<?, ?> consumer, ConsumerRebalanceListener listener);

    /** From names with commas between. */
    static Topics named(String list) {
        var names = Stream.of(list.split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .map(Topics::checked)
                .toList();
        if (names.isEmpty()) throw new BadDataException("it names no topic.");
        return (consumer, listener) -> consumer.subscribe(names, listener);
    }

    static Topics matching(String regex) {
        try {
            Pattern pattern = Pattern.compile(regex.strip());
            return (consumer, listener) -> consumer.subscribe(pattern, listener);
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
}
