package dev.millrace.expression.path;

import java.util.List;
import java.util.stream.Stream;

/**
 * The last few things that were worked out for a schema, newest first. Callers find theirs by the schema's identity,
 * which costs no hashing and no allocation. Threads that race only work something out twice.
 */
final class Recent<T> {
    private static final int CAPACITY = 32;

    private volatile List<T> entries = List.of();

    @SuppressWarnings("ReferenceEquality") // Comparing the fields would cost more than the work that is saved.
    static boolean isSame(Object a, Object b) {
        return a == b;
    }

    List<T> all() {
        return entries;
    }

    T add(T entry) {
        entries = Stream.concat(Stream.of(entry), entries.stream())
                .limit(CAPACITY)
                .toList();
        return entry;
    }
}
