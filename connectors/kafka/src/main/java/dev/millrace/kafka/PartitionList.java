package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The numbers of partitions, in order. Written with commas between, and ranges: {@code 0, 2, 5-7}. */
public record PartitionList(List<Integer> numbers) {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,6})(?:\\s*-\\s*(\\d{1,6}))?");

    public static PartitionList parse(String text) {
        var numbers = new TreeSet<Integer>();
        for (String part : text.split(",", -1)) {
            if (part.isBlank()) continue;
            Matcher range = RANGE.matcher(part.strip());
            if (!range.matches()) throw notARange(part);
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (last < first) throw notARange(part);
            IntStream.rangeClosed(first, last).forEach(numbers::add);
        }
        return new PartitionList(List.copyOf(numbers));
    }

    private static BadDataException notARange(String text) {
        return new BadDataException("\"" + text.strip()
                + "\" is neither a partition nor a range of them. Write numbers such as 0, 2, 5-7.");
    }

    /** @throws OutageException if the topic lacks one of these, since partitions can be added */
    void checkExistIn(String topic, int partitions) {
        if (numbers.isEmpty() || numbers.getLast() < partitions) return;
        throw new OutageException(
                "The topic \"%s\" has %d partitions, so none is number %d. Add partitions, or correct the step."
                        .formatted(topic, partitions, numbers.getLast()));
    }
}
