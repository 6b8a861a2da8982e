package dev.millrace.api;

import java.util.Optional;
import java.util.Set;

/**
 * A box on the canvas, in one of four shapes: {@link Source}, {@link Processor}, {@link Gatherer} or {@link Sink}. A
 * class that is a source and another shape too acts as a source when no connection leads to it.
 */
public interface Step extends Lifecycle {
    /** Each must be connected or auto-terminated. */
    Set<Route> routes();

    /** Why data can be lost here even though the engine keeps it, if the settings allow that. */
    default Optional<String> bestEffort() {
        return Optional.empty();
    }

    /** Whether its settings make it use {@link Output#state}, which a {@link Transaction} does not cover. */
    default boolean keepsState() {
        return false;
    }
}
