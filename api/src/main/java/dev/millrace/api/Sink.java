package dev.millrace.api;

import java.io.IOException;
import java.util.List;

/**
 * A step that writes data out, in two parts so that only the writing has to keep order.
 *
 * @param <T> one FlowFile, ready to be written; or the reason why it cannot be
 */
public interface Sink<T> extends Step {
    /** The pure part, such as printing records. Runs on all cores and may be thrown away. Leave large content unread. */
    T prepare(FlowFile file) throws IOException;

    /**
     * Writes a batch and routes its FlowFiles. What it reports as written is durable when it returns, or, inside a
     * {@link Transaction}, when that commits. Exceptions are handled as a {@link Processor}'s are.
     */
    void write(List<T> batch, Output out) throws IOException;

    /** The most FlowFiles to pass in one call. */
    default int batchLimit() {
        return 16_384;
    }
}
