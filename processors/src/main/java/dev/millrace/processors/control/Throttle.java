package dev.millrace.processors.control;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Lets so much pass in any one period. What goes over the limit passes whole, and is made up for by a longer wait. */
final class Throttle {
    /** Amounts that are this close in time are counted together, which bounds the memory. */
    private static final int SLICES = 100;

    private static final class Slice {
        final long start;
        long last;
        long amount;

        Slice(long start) {
            this.start = start;
        }
    }

    private final long limit;
    private final long periodMillis;
    private final Deque<Slice> slices = new ArrayDeque<>(2);
    private long used;
    private long closedUntil;

    Throttle(long limit, Duration period) {
        this.limit = limit;
        this.periodMillis = period.toMillis();
    }

    /** How much more may pass now. */
    long room(long now) {
        while (!slices.isEmpty() && slices.getFirst().last + periodMillis <= now) used -= slices.removeFirst().amount;
        return now < closedUntil ? 0 : Math.max(0, limit - used);
    }

    /** The milliseconds until there is room. */
    long delay(long now) {
        if (room(now) > 0) return 0;
        return now < closedUntil ? closedUntil - now : slices.getFirst().last + periodMillis - now;
    }

    boolean isUnused(long now) {
        return room(now) == limit;
    }

    void add(long amount, long now) {
        if (slices.isEmpty() || now - slices.getLast().start > periodMillis / SLICES) slices.add(new Slice(now));
        long counted = Math.min(amount, limit - used);
        slices.getLast().last = now;
        slices.getLast().amount += counted;
        used += counted;
        if (amount > counted) {
            closedUntil = (long) (slices.getFirst().last + periodMillis * (1 + (double) (amount - counted) / limit));
        }
    }
}
