package dev.millrace.api;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A step that collects FlowFiles into bins and combines each bin. The engine holds the bins, spills them, brings them
 * back after a restart and wakes the step on time. All methods are pure.
 */
public interface Gatherer extends Step {
    /** FlowFiles with equal keys share a bin. */
    String key(FlowFile file);

    /** Starts the books of a new bin, to which the FlowFile is then offered. */
    Tally open(FlowFile first);

    /** When one more is needed, the oldest is combined. */
    int maxBins();

    Optional<Duration> maxAge();

    /** Combines a bin, and accounts for its members as for any inputs. */
    void combine(Bin bin, Output out) throws IOException;

    /** What a step remembers about one bin. */
    interface Tally {
        /** Counts the FlowFile in, or refuses it, which closes this bin and opens another. Never refuses the first. */
        boolean offer(FlowFile file);

        Fill fill();
    }

    enum Fill {
        /** Waits for more, and is of no use without: not even the end of the input flushes it. */
        INCOMPLETE,
        /** Waits for more. */
        SHORT,
        /** Is combined as soon as no more input is waiting. */
        ENOUGH,
        /** Is combined now. */
        FULL
    }

    /** Why a bin is being combined. */
    enum Reason {
        ENOUGH,
        FULL,
        AGED,
        EVICTED,
        /** No more will come: the sources are dry, or a stateless run must end. */
        FLUSHED
    }

    /** A closed bin. Its members may be on disk: go through them in order where you can, and keep none. */
    record Bin(List<FlowFile> members, Tally tally, Reason reason, Duration age) {}
}
