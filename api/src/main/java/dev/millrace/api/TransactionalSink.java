package dev.millrace.api;

import java.util.List;
import java.util.Optional;

/**
 * A sink that can store a source's position with its output. In a stateless group with one source, all such sinks that
 * can join it share one {@link Transaction}, which makes the group exactly once.
 */
public interface TransactionalSink<T> extends Sink<T> {
    /** Why this sink cannot join the source, judged from the settings; empty if it can. */
    Optional<String> obstacle(Source<?> source);

    /** Why this sink and another, which can each join the source, cannot do so together. The flow is then refused. */
    default Optional<String> conflict(TransactionalSink<?> other) {
        return Optional.empty();
    }

    /**
     * Ties the source and the members, this sink among them, to one transaction. Called once, on the first member, after
     * all have started and before the first poll.
     */
    Transaction join(Source<?> source, List<? extends TransactionalSink<?>> members);
}
