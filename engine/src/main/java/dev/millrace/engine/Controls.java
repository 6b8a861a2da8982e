package dev.millrace.engine;

import dev.millrace.engine.store.Rested;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What people see of running steps and their queues, and do to them by hand: on one engine, or on all of a cluster's. */
public interface Controls {
    Status status();

    /** The FlowFiles of a queue from a position on, in the order of their positions. */
    List<Rested> listQueue(String id, long from, int limit);

    /** Drops what waits in a queue, but for what a step is working on. Returns how many. */
    long emptyQueue(String id);

    void resetCounter(String name);

    /** Lets a stopped step fire once: one poll, or one FlowFile. */
    void runOnce(String id);

    /** Stops steps and interrupts their calls. Their data stays in its queue, or with its source. */
    void terminate(Collection<String> ids);

    Map<String, String> state(String componentId);

    /** @throws RefusedException if the step is running */
    void clearState(String id);
}
