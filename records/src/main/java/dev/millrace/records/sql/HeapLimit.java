package dev.millrace.records.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.DataSize;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;

/** Bounds what queries hold on the heap. Small ones run side by side; large ones take turns. */
final class HeapLimit {
    private final DataSize limit;
    private final long small;
    private final Semaphore turn = new Semaphore(1, true);

    HeapLimit(DataSize limit) {
        this.limit = limit;
        this.small = limit.bytes() / (4L * Runtime.getRuntime().availableProcessors());
    }

    /** What one run of a query holds. For one thread. */
    final class Account implements AutoCloseable {
        private final Map<Integer, Long> byOperator = new HashMap<>();
        private long total;
        private boolean hasTurn;

        void add(int operator, long bytes) {
            byOperator.merge(operator, bytes, Long::sum);
            total += bytes;
            if (total > limit.bytes()) {
                throw new BadDataException(
                        ("its sorts, groups, joins and windows would hold more than %s. Filter or split "
                                        + "the records first, or raise \"Query Memory Limit\" and the heap.")
                                .formatted(limit));
            }
            if (total > small && !hasTurn) {
                turn.acquireUninterruptibly();
                hasTurn = true;
            }
        }

        /** An operator starts over, as one in a correlated subquery does for each row. */
        void clear(int operator) {
            total -= Objects.requireNonNullElse(byOperator.remove(operator), 0L);
        }

        @Override
        public void close() {
            if (hasTurn) turn.release();
        }
    }
}
