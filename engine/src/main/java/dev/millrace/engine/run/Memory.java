package dev.millrace.engine.run;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The one budget for FlowFiles on the heap. Nobody waits for it in the middle of a run: past half of it no further runs
 * overlap, and past all of it data spills.
 */
final class Memory {
    /** About what a FlowFile costs apart from its content. */
    private static final int OVERHEAD = 320;

    private final long budget;
    private final AtomicLong used = new AtomicLong();

    Memory(long budget) {
        this.budget = budget;
    }

    static long weight(FlowFile file) {
        Content content = file.content();
        return OVERHEAD + (content.inMemory() ? content.estimatedSize() : 0);
    }

    /** The most that one call, or one connection of one run, may hold. */
    long share() {
        return budget / 4;
    }

    boolean isRoomy() {
        return used.get() < budget / 2;
    }

    boolean isSpent() {
        return used.get() > budget;
    }

    void charge(long bytes) {
        used.addAndGet(bytes);
    }

    void refund(long bytes) {
        used.addAndGet(-bytes);
    }
}
