package dev.millrace.api;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A step that brings data in. Its methods are called one at a time, and on one thread until the flow is edited. The engine polls again while earlier polls are
 * still on their way, and settles them in order.
 *
 * @param <P> says what one poll took, such as files or offsets
 */
public interface Source<P> extends Step {
    /**
     * Sends what is ready, without waiting for more. If there is nothing, the engine waits a little, or until
     * {@link Context#wake}. A poll that throws must have taken nothing.
     *
     * @return what was taken, even if that led to no FlowFile; null if nothing was
     */
    @Nullable
    P poll(Output out) throws IOException;

    /** These polls, oldest first, are safe: delete the files, commit the offsets, answer the callers. */
    default void acknowledge(List<P> polls) throws IOException {}

    /**
     * These polls, oldest first and all that are unsettled, were rolled back: offer their data again. After a failure
     * the engine takes one poll at a time until one commits, so a source can narrow down the culprit.
     */
    default void rewind(List<P> polls, Throwable cause) throws IOException {}

    /** Asked after a rewind: whether the source spaces out its next tries itself, so that it need not yield. */
    default boolean pacesRetries() {
        return false;
    }

    /** Called a few times a second in place of {@link #poll} while the flow can take no more: keep sessions alive. */
    default void pause() throws IOException {}

    /** Whether {@link #poll} itself waits for data, for a tenth of a second or so, so that the engine need not. */
    default boolean waitsInPoll() {
        return false;
    }

    /** Whether the source knows of nothing beyond what it has given. Asked after each poll. */
    default boolean isDry() {
        return true;
    }

    /** Whether every node would bring the same data, so that in a cluster only the primary may run it, whatever the flow says. */
    default boolean primaryOnly() {
        return false;
    }

    /** Whether someone waits for the acknowledgement. If so, data rests before any step with an outside effect. */
    default boolean callerWaits() {
        return false;
    }

    /** The setting, if any, that leaves acknowledging to a {@link Transaction}. Without one the flow is refused. */
    default Optional<String> needsTransaction() {
        return Optional.empty();
    }

    /** Why it cannot set data aside in this topic, judged from the settings. See {@link Context#deadLetterTopic}. */
    default Optional<String> deadLetterObstacle(String topic) {
        return Optional.of("it does not read from a topic");
    }
}
