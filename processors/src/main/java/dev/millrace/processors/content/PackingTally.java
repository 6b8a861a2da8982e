package dev.millrace.processors.content;

import dev.millrace.api.Condition;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import dev.millrace.api.setting.Choice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bin that fills up to limits of number and size. */
public final class PackingTally implements BinTally {
    public enum Insertion {
        /** At the end of the bin that it closes. */
        @Choice("Last in Bin")
        LAST,
        /** At the start of the next bin. */
        @Choice("First in New Bin")
        FIRST,
        /** Into a bin of its own, which is closed too. */
        @Choice("Isolated")
        ISOLATED
    }

    record Limits(
            long minEntries,
            long maxEntries,
            long minBytes,
            long maxBytes,
            @Nullable Condition terminationCheck,
            Insertion insertion) {
        /** Exact only where a limit needs it, since that prints unprinted records. */
        long sizeOf(FlowFile file) {
            boolean limited = minBytes > 0 || maxBytes < Long.MAX_VALUE;
            return limited ? file.content().size() : file.content().estimatedSize();
        }
    }

    private final Limits limits;
    private long entries;
    private long bytes;
    private boolean terminated;

    PackingTally(Limits limits) {
        this.limits = limits;
    }

    @Override
    public boolean offer(FlowFile file) {
        return offer(file, 1);
    }

    @Override
    public boolean offer(FlowFile file, long count) {
        long size = limits.sizeOf(file);
        boolean terminates =
                limits.terminationCheck() != null && limits.terminationCheck().test(file);
        if (entries > 0 && terminates && limits.insertion() != Insertion.LAST) {
            terminated = true;
            return false;
        }
        if (entries > 0 && size > limits.maxBytes() - bytes) return false;
        entries += count;
        bytes += size;
        terminated = terminates && limits.insertion() != Insertion.FIRST;
        return true;
    }

    @Override
    public Gatherer.Fill fill() {
        if (terminated || entries >= limits.maxEntries() || bytes >= limits.maxBytes()) return Gatherer.Fill.FULL;
        return hasEnough() ? Gatherer.Fill.ENOUGH : Gatherer.Fill.SHORT;
    }

    private boolean hasEnough() {
        return entries >= limits.minEntries() && bytes >= limits.minBytes();
    }

    @Override
    public List<FlowFile> select(List<FlowFile> members, Output out) {
        return members;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public MergeReason reason(Gatherer.Reason closed) {
        if (bytes > limits.maxBytes()) return MergeReason.UNSET;
        if (terminated) return MergeReason.BIN_TERMINATION_SIGNAL;
        if (bytes == limits.maxBytes()) return MergeReason.MAX_BYTES_THRESHOLD_REACHED;
        if (entries >= limits.maxEntries()) return MergeReason.MAX_ENTRIES_THRESHOLD_REACHED;
        if (closed == Gatherer.Reason.EVICTED) return MergeReason.BIN_MANAGER_FULL;
        if (hasEnough()) return MergeReason.MIN_THRESHOLDS_REACHED;
        return closed == Gatherer.Reason.FULL ? MergeReason.MAX_BYTES_THRESHOLD_REACHED : MergeReason.TIMEOUT;
    }
}
