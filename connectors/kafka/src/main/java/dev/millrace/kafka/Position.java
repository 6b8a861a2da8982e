package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A place in topics: their start, their end, a time, or offsets. */
public sealed interface Position {
    /** At the oldest messages. */
    record Earliest() implements Position {}

    /** At the next messages to arrive. */
    record Latest() implements Position {}

    /** At the first messages that are stamped with this time or a later one. */
    record At(Instant time) implements Position {}

    /** As {@link At}, counting back from when it is used. */
    record Ago(Duration age) implements Position {}

    /** At given offsets. It says nothing about other partitions. */
    record Offsets(List<Offset> offsets) implements Position {}

    /** @param topic null for this partition of every topic */
    record Offset(@Nullable String topic, int partition, long offset) {
        private static final Pattern FORM = Pattern.compile("(?:([\\w.-]+):)?(\\d{1,9})\\s*=\\s*(\\d{1,18})");

        private static Offset parse(String text) {
            Matcher form = FORM.matcher(text.strip());
            if (form.matches())
                return new Offset(form.group(1), Integer.parseInt(form.group(2)), Long.parseLong(form.group(3)));
            throw new BadDataException(
                    "\"" + text.strip()
                            + "\" is not an offset. Write PARTITION=OFFSET or TOPIC:PARTITION=OFFSET, with commas between several.");
        }

        boolean isIn(TopicPartition place) {
            return place.partition() == partition && (topic == null || topic.equals(place.topic()));
        }
    }

    static Position parse(String written) {
        String text = written.strip();
        if (text.equalsIgnoreCase("earliest")) return new Earliest();
        if (text.equalsIgnoreCase("latest")) return new Latest();
        if (text.endsWith(" ago")) return new Ago(Durations.parse(text.substring(0, text.lastIndexOf(' '))));
        if (!text.contains("=")) return new At(time(text));
        return new Offsets(Stream.of(text.split(",", -1)).map(Offset::parse).toList());
    }

    /** A time with no zone is in this machine's. */
    private static Instant time(String text) {
        try {
            String iso = text.replace(' ', 'T');
            if (!iso.contains("T"))
                return LocalDate.parse(iso).atStartOfDay(ZoneId.systemDefault()).toInstant();
            var time = DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, ZonedDateTime::from, LocalDateTime::from);
            return Instant.from(time instanceof LocalDateTime local ? local.atZone(ZoneId.systemDefault()) : time);
        } catch (DateTimeParseException e) {
            throw new BadDataException(
                    "\"" + text + "\" is not a position. Write earliest, latest, a time such as 2026-03-01T09:00:00Z or"
                            + " \"2 hours ago\", or offsets such as 0=1500,1=1200.",
                    e);
        }
    }

    /**
     * Its offset in each of these partitions that it says anything about.
     *
     * @throws BadDataException for a given offset that a partition does not have
     */
    default Map<TopicPartition, Long> offsets(
            KafkaConsumer<?, ?> consumer, Collection<TopicPartition> partitions, Instant now, Duration limit) {
        return switch (this) {
            case Earliest unused -> consumer.beginningOffsets(partitions, limit);
            case Latest unused -> consumer.endOffsets(partitions, limit);
            case At at -> byTime(at.time(), consumer, partitions, limit);
            case Ago ago -> byTime(now.minus(ago.age()), consumer, partitions, limit);
            case Offsets given ->
                within(given, consumer.beginningOffsets(partitions, limit), consumer.endOffsets(partitions, limit));
        };
    }

    private static Map<TopicPartition, Long> byTime(
            Instant time, KafkaConsumer<?, ?> consumer, Collection<TopicPartition> partitions, Duration limit) {
        // The ends are asked for first, so that a message that arrives between the two questions is not passed over.
        var offsets = new HashMap<>(consumer.endOffsets(partitions, limit));
        var times = new HashMap<TopicPartition, Long>();
        for (TopicPartition partition : partitions) times.put(partition, Math.max(0, time.toEpochMilli()));
        consumer.offsetsForTimes(times, limit).forEach((partition, found) -> {
            if (found != null) offsets.put(partition, found.offset());
        });
        return offsets;
    }

    private static Map<TopicPartition, Long> within(
            Offsets given, Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {
        var offsets = new HashMap<TopicPartition, Long>();
        starts.forEach((partition, start) -> {
            long end = requireNonNull(ends.get(partition));
            for (Offset offset : given.offsets()) {
                if (!offset.isIn(partition)) continue;
                if (offset.offset() < start || offset.offset() > end) {
                    throw new BadDataException(
                            "partition %d of topic \"%s\" has no offset %d. Choose one from %d to %d."
                                    .formatted(partition.partition(), partition.topic(), offset.offset(), start, end));
                }
                offsets.put(partition, offset.offset());
            }
        });
        return offsets;
    }
}
