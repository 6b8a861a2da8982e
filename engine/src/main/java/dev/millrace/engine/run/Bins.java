package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Gatherer;
import dev.millrace.engine.store.Positions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Predicate;

/** A gatherer's open bins, and those that have closed but are not yet combined. For one thread. */
final class Bins {
    /** Members in the order that they came. */
    static final class Bin {
        final Parcel members;

        /** By connection, where the members came from: positions in a queue or in a run's parcel. */
        final Map<Link, Positions> origins = new LinkedHashMap<>();

        final Map<FlowFileId, Integer> attempts = new HashMap<>();
        private final Gatherer.Tally tally;
        private final long openedAt;
        private Gatherer.Reason reason = Gatherer.Reason.FULL;
        private long closedAt;

        private Bin(Link link, Gatherer.Tally tally, long openedAt) {
            this.members = new Parcel(link);
            this.tally = tally;
            this.openedAt = openedAt;
        }

        Gatherer.Bin view() {
            return new Gatherer.Bin(members.files(), tally, reason, Duration.ofMillis(closedAt - openedAt));
        }
    }

    private final Gatherer gatherer;
    private final SequencedMap<String, Bin> open = new LinkedHashMap<>();
    private final Deque<Bin> closed = new ArrayDeque<>();

    Bins(Gatherer gatherer) {
        this.gatherer = gatherer;
    }

    /** Puts a FlowFile in its bin, which it returns. */
    Bin add(Link link, FlowFile file, long position, long size, long now) {
        String key = gatherer.key(file);
        Bin bin = open.get(key);
        if (bin != null && !bin.tally.offer(file)) {
            close(key, Gatherer.Reason.FULL, now);
            bin = null;
        }
        if (bin == null) {
            bin = new Bin(link, gatherer.open(file), now);
            if (!bin.tally.offer(file)) throw new IllegalStateException("A new bin refused " + file);
            boolean needsRoom = open.size() >= gatherer.maxBins() && bin.tally.fill() != Gatherer.Fill.FULL;
            if (needsRoom) close(open.firstEntry().getKey(), Gatherer.Reason.EVICTED, now);
            open.put(key, bin);
        }
        bin.members.add(file);
        bin.origins.computeIfAbsent(link, first -> new Positions()).add(position, size);
        if (bin.tally.fill() == Gatherer.Fill.FULL) close(key, Gatherer.Reason.FULL, now);
        return bin;
    }

    /** Closes the bins that hold enough. Call it when no more input is waiting. */
    void closeEnough(long now) {
        closeIf(bin -> bin.tally.fill() == Gatherer.Fill.ENOUGH, Gatherer.Reason.ENOUGH, now);
    }

    void closeAged(long now) {
        if (nextDue() <= now) closeIf(bin -> due(bin) <= now, Gatherer.Reason.AGED, now);
    }

    /** Closes the bins that are of use as they are, or all of them. */
    void flush(boolean incompleteToo, long now) {
        closeIf(bin -> incompleteToo || isFlushable(bin), Gatherer.Reason.FLUSHED, now);
    }

    boolean canFlush() {
        return open.values().stream().anyMatch(Bins::isFlushable);
    }

    /** When the oldest bin reaches its age limit. */
    long nextDue() {
        return open.isEmpty() ? Signal.NEVER : due(open.firstEntry().getValue());
    }

    Deque<Bin> closed() {
        return closed;
    }

    Collection<Bin> open() {
        return open.values();
    }

    /** Forgets all members. */
    void clear() {
        open.values().forEach(bin -> bin.members.close());
        closed.forEach(bin -> bin.members.close());
        open.clear();
        closed.clear();
    }

    private static boolean isFlushable(Bin bin) {
        return bin.tally.fill() != Gatherer.Fill.INCOMPLETE;
    }

    private long due(Bin bin) {
        return gatherer.maxAge().map(age -> bin.openedAt + age.toMillis()).orElse(Signal.NEVER);
    }

    private void closeIf(Predicate<Bin> ready, Gatherer.Reason reason, long now) {
        for (var entry : List.copyOf(open.entrySet())) {
            if (ready.test(entry.getValue())) close(entry.getKey(), reason, now);
        }
    }

    private void close(String key, Gatherer.Reason reason, long now) {
        Bin bin = requireNonNull(open.remove(key));
        bin.reason = reason;
        bin.closedAt = now;
        closed.add(bin);
    }
}
