package dev.millrace.engine.store;

import dev.millrace.api.FlowFile;

/**
 * A FlowFile in a queue. Times are in milliseconds since 1970.
 *
 * @param position its place in the queue's history, which names it until it is consumed
 * @param size of its content
 * @param availableAt when its penalty ends
 * @param attempts how often the next step has already retried it
 */
public record Rested(long position, FlowFile file, long size, long queuedAt, long availableAt, int attempts) {
    public Rested withFile(FlowFile other) {
        return new Rested(position, other, size, queuedAt, availableAt, attempts);
    }
}
