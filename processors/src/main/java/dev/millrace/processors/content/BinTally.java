package dev.millrace.processors.content;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import java.util.List;

/** The books of one bin of a step that merges. */
interface BinTally extends Gatherer.Tally {
    /** The values of the {@code merge.reason} attribute. */
    enum MergeReason {
        MAX_BYTES_THRESHOLD_REACHED,
        MAX_ENTRIES_THRESHOLD_REACHED,
        MIN_THRESHOLDS_REACHED,
        TIMEOUT,
        BIN_MANAGER_FULL,
        BIN_TERMINATION_SIGNAL,
        UNSET
    }

    /**
     * The members to join, in order. It fails those that it leaves out.
     *
     * @throws BadDataException if none can be joined
     */
    List<FlowFile> select(List<FlowFile> members, Output out);

    /** As {@link #offer(FlowFile)}, for a FlowFile that counts as so many entries. */
    default boolean offer(FlowFile file, long count) {
        return offer(file);
    }

    /** About how much content the members have. */
    long bytes();

    MergeReason reason(Gatherer.Reason closed);
}
