package dev.millrace.bench;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** By folder, the number of records and a checksum of their values. Order, key order and nulls do not count. */
final class Tally {
    private record Sum(long records, long checksum) {
        Sum plus(Sum other) {
            return new Sum(records + other.records, checksum + other.checksum);
        }
    }

    private final Map<String, Sum> folders = new ConcurrentHashMap<>();

    void add(String folder, Map<?, ?> record) {
        folders.merge(folder, new Sum(1, checksum(record)), Sum::plus);
    }

    void add(String message) {
        add("", Map.of("", message));
    }

    /** Throws unless the other has the same. */
    void require(Tally found, String engine) {
        if (!folders.equals(found.folders)) {
            throw new IllegalStateException(engine + " gave wrong output.\nExpected " + new TreeMap<>(folders)
                    + "\nFound " + new TreeMap<>(found.folders));
        }
    }

    private static long checksum(Object value) {
        if (value instanceof List<?> list)
            return list.stream().mapToLong(Tally::checksum).reduce(1, (sum, next) -> 31 * sum + next);
        if (!(value instanceof Map<?, ?> record)) return value.toString().hashCode();
        long sum = 0;
        for (var field : record.entrySet()) {
            if (field.getValue() == null) continue;
            long mixed = (field.getKey().hashCode() * 31L + checksum(field.getValue())) * 0x9E3779B97F4A7C15L;
            sum += mixed ^ (mixed >>> 29);
        }
        // Squared, so that values which change places between records show.
        return sum * (sum | 1);
    }
}
