package dev.millrace.cluster.queue;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The transfers in one partition whose first chunk a reader has passed, and whose FlowFile it has not. The topic must not
 * be trimmed past them, so they are committed with the offset, for whoever reads next.
 */
record Unfinished(SortedMap<String, Begun> transfers) {
    static final Unfinished NONE = new Unfinished(new TreeMap<>());

    /** Kafka takes 4,096 bytes with an offset. Further transfers share one entry, which only time removes. */
    private static final int MOST = 40;

    record Begun(long offset, long time) {}

    static Unfinished parse(String text) {
        var transfers = new TreeMap<String, Begun>();
        text.lines()
                .map(line -> line.split(" "))
                .forEach(parts ->
                        transfers.put(parts[0], new Begun(Long.parseLong(parts[1]), Long.parseLong(parts[2]))));
        return new Unfinished(transfers);
    }

    Unfinished with(String id, long offset, long now) {
        var next = new TreeMap<>(transfers);
        next.merge(
                next.size() < MOST ? id : "*",
                new Begun(offset, now),
                (first, later) -> new Begun(first.offset(), now));
        return new Unfinished(next);
    }

    Unfinished without(Predicate<Map.Entry<String, Begun>> over) {
        if (transfers.isEmpty()) return this;
        var next = new TreeMap<>(transfers);
        next.entrySet().removeIf(over);
        return new Unfinished(next);
    }

    /** The first offset that is still needed, when all before this one has been read. */
    long keepFrom(long read) {
        return transfers.values().stream().mapToLong(Begun::offset).reduce(read, Math::min);
    }

    @Override
    public String toString() {
        return transfers.entrySet().stream()
                .map(entry -> entry.getKey() + " " + entry.getValue().offset() + " "
                        + entry.getValue().time())
                .collect(Collectors.joining("\n"));
    }
}
