package dev.millrace.engine.provenance;

import dev.millrace.api.FlowFileId;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** FlowFile ids of one epoch, from the first serial to the last. */
record IdRange(long epoch, long first, long last) {
    static IdRange read(Decoder in) {
        return new IdRange(in.count(), in.count(), in.count());
    }

    void write(Encoder out) {
        out.count(epoch).count(first).count(last);
    }

    boolean contains(FlowFileId id) {
        return id.epoch() == epoch && id.serial() >= first && id.serial() <= last;
    }

    /** Gathers ids into a few ranges that cover them all, and some others. */
    static final class Cover {
        private static final int MAX_RANGES = 24;
        private static final long FIRST_GAP = 64;

        private final List<IdRange> ranges = new ArrayList<>();
        private long epoch;
        private long first = 1;
        private long last;

        void add(FlowFileId id) {
            long serial = id.serial();
            if (first > last || id.epoch() != epoch || serial < first - FIRST_GAP || serial > last + FIRST_GAP) {
                endRange();
                epoch = id.epoch();
                first = last = serial;
            } else {
                first = Math.min(first, serial);
                last = Math.max(last, serial);
            }
        }

        /** Covers the ids of another cover too. */
        List<IdRange> with(Cover other) {
            endRange();
            other.endRange();
            List<IdRange> joined = Stream.concat(ranges.stream(), other.ranges.stream())
                    .sorted(Comparator.comparingLong(IdRange::epoch).thenComparingLong(IdRange::first))
                    .toList();
            long gap = FIRST_GAP;
            do {
                joined = join(joined, gap);
                gap <<= 2;
            } while (joined.size() > MAX_RANGES && gap > 0);
            return joined;
        }

        private void endRange() {
            if (first <= last) ranges.add(new IdRange(epoch, first, last));
        }

        private static List<IdRange> join(List<IdRange> sorted, long gap) {
            var joined = new ArrayList<IdRange>();
            for (IdRange next : sorted) {
                IdRange open = joined.isEmpty() ? null : joined.getLast();
                if (open == null || open.epoch != next.epoch || next.first - open.last > gap) joined.add(next);
                else joined.set(joined.size() - 1, new IdRange(open.epoch, open.first, Math.max(open.last, next.last)));
            }
            return List.copyOf(joined);
        }
    }
}
