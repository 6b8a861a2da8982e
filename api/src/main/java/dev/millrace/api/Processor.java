package dev.millrace.api;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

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

    /**
     * How many of these, from the first on and at least one, to pass in the next call. With {@link Output#backOff} it
     * leaves the rest in their queue, in order. Only advice, which stateless groups ignore. Any thread may ask.
     */
    default int takes(List<FlowFile> waiting) {
        return waiting.size();
    }

    /** Whether it steers round full queues by {@link Output#room}, so that back pressure stops it only when all are. */
    default boolean avoidsFullRoutes() {
        return false;
    }

    /**
     * When to call it with an empty batch, outside stateless groups. After moving this forward, call
     * {@link Context#wake}. Any thread may ask.
     */
    default Optional<Instant> alarm() {
        return Optional.empty();
    }

    /** As {@link #bestEffort}, for a stateless group, where nothing rests and so ids do not last. */
    default Optional<String> bestEffortWhenStateless() {
        return Optional.empty();
    }
}
