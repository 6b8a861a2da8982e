package dev.millrace.api;

import java.io.IOException;
import java.util.List;

/**
 * A step that turns FlowFiles into FlowFiles. Bad data goes to {@link Output#fail}. If a call throws, its input waits
 * in the queue: all of it, in order, for an {@link OutageException}; otherwise the culprit, penalized.
 */
public interface Processor extends Step {
    void process(List<FlowFile> batch, Output out) throws IOException;

    default Purity purity() {
        return Purity.PURE;
    }

    /**
     * Whether it must know a FlowFile again by its id when a crash makes it repeat a call. Its input then always rests
     * first, since a source would give the same data a new id.
     */
    default boolean needsLastingIds() {
        return false;
    }

    /** The most FlowFiles to pass in one call. */
    default int batchLimit() {
        return purity() == Purity.EFFECT ? 64 : Integer.MAX_VALUE;
    }
}
