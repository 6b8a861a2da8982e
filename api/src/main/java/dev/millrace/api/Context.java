package dev.millrace.api;

import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A started component's link to the engine. Any thread may use it. */
public interface Context {
    /** The component's id in the flow. */
    String id();

    /** The component's place in the flow, such as {@code Orders / Read files}. */
    String path();

    /** Names the data folder: the same after a restart, and different on every other node. */
    String nodeId();

    Clock clock();

    /** Posts a bulletin. The engine adds the component's name and folds repeats. */
    void report(Severity severity, String message);

    /** Writes to the log, with no folding: for steps whose job is logging. From the Bulletin Level up it is a bulletin too. */
    void log(Severity severity, String message);

    /** Whether anyone would see what {@link #log} is given, so that the text is worth making. */
    default boolean logs(Severity severity) {
        return true;
    }

    /** Publishes a current figure, such as a partition's lag; null withdraws it. */
    void gauge(String name, @Nullable Long value);

    /** Whether the flow is being run until it is idle: a source should then look at once, and offer nothing twice. */
    default boolean runsUntilIdle() {
        return false;
    }

    /** For a source in a stateless group: where to set aside, unchanged, an item that always makes the group roll back. */
    default @Nullable String deadLetterTopic() {
        return null;
    }

    /** The map of this name, the same for every component, and in a cluster on every node. */
    SharedMap shared(String name);

    /** The flow's standalone services of this type, as they are now. They may not have started yet. */
    default <T extends StandaloneService> List<T> standalone(Class<T> type) {
        return List.of();
    }

    /** Says that there may be work now: a source has data, or what a step kept can go on. */
    void wake();

    /**
     * For a source, on its own thread: returns once all that earlier polls gave has been acknowledged or rewound. Use
     * it before handing data over to another process.
     */
    void settle();

    /** As {@link #settle}, but rolls back whatever has not begun to commit: the data is no longer this source's. */
    void abandon(String reason);
}
