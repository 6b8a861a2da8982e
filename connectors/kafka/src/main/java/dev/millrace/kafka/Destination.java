package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a message goes.
 *
 * @param partition the one that was asked for by number, if any
 */
record Destination(
        String topic, @Nullable Integer partition, @Nullable Token token) {
    static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    /**
     * Stands for a partition, and always for the same. The hashes are NiFi's, so that a flow keeps its data's places.
     *
     * @param number the partition if there is such a one; otherwise the hash chooses
     */
    record Token(int number, int hash) {
        private static final int NO_NUMBER = Integer.MAX_VALUE;

        static Token of(String text) {
            return new Token(NUMBER.matcher(text).matches() ? Integer.parseInt(text) : NO_NUMBER, text.hashCode());
        }

        static Token of(List<@Nullable Object> values) {
            int hash = 0;
            for (Object value : values) {
                hash += switch (value) {
                    case null -> 0;
                    case Number number -> number.hashCode();
                    case Boolean truth -> truth.hashCode();
                    case byte[] bytes -> Arrays.hashCode(bytes);
                    default -> Values.text(value).hashCode();
                };
            }
            return new Token(NO_NUMBER, hash);
        }

        int among(int count) {
            return number < count ? number : Math.abs(hash % count);
        }
    }

    Destination with(Token chosen) {
        return new Destination(topic, partition, chosen);
    }

    void check(int partitions) {
        if (partition == null || (partition >= 0 && partition < partitions)) return;
        throw new BadDataException("topic \"%s\" has no partition %d. Its partitions are 0 to %d."
                .formatted(topic, partition, partitions - 1));
    }
}
