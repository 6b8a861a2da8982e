package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import dev.millrace.api.SyntaxException;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Partitions that are kept for some keys. A line is one rule, such as {@code 0-2: TSS.*} or {@code 3, 4 in turn: bulk}. */
public record ReservedPartitions(List<Rule> rules) {
    private static final Pattern RULE = Pattern.compile("(\\d[\\d\\s,-]*)(in turn)?\\s*:(.+)");

    /**
     * @param keys matches the whole of a key, as UTF-8 text
     * @param inTurn whether messages take the partitions in turn, whatever their keys
     */
    public record Rule(PartitionList partitions, boolean inTurn, Pattern keys) {}

    public static ReservedPartitions parse(String text) {
        return new ReservedPartitions(text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .map(ReservedPartitions::rule)
                .toList());
    }

    private static Rule rule(String line) {
        Matcher rule = RULE.matcher(line);
        String advice = "Write partitions, a colon and a regular expression for keys, such as \"0-2: TSS.*\".";
        if (!rule.matches()) throw new BadDataException("\"" + line + "\" is not a rule. " + advice);
        try {
            return new Rule(
                    PartitionList.parse(rule.group(1)),
                    rule.group(2) != null,
                    Pattern.compile(rule.group(3).strip()));
        } catch (PatternSyntaxException e) {
            throw new SyntaxException(e.getDescription(), e.getPattern(), e.getIndex(), 1, advice);
        }
    }

    /** The first rule that takes the key. */
    @Nullable
    Rule ruleFor(byte @Nullable [] key) {
        if (key == null) return null;
        String text = new String(key, UTF_8);
        for (Rule rule : rules) {
            if (rule.keys().matcher(text).matches()) return rule;
        }
        return null;
    }

    /**
     * The partitions of a topic that are left for all other keys.
     *
     * @throws OutageException if it has too few
     */
    List<Integer> others(String topic, int partitions) {
        var others = new TreeSet<>(IntStream.range(0, partitions).boxed().toList());
        for (Rule rule : rules) {
            rule.partitions().checkExistIn(topic, partitions);
            rule.partitions().numbers().forEach(others::remove);
        }
        if (!others.isEmpty()) return List.copyOf(others);
        throw new OutageException("\"Reserved Partitions\" takes all partitions of the topic \"" + topic
                + "\", and leaves none for other keys. Add partitions, or drop the last rule.");
    }
}
