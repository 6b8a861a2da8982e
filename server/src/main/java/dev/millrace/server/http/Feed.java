package dev.millrace.server.http;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The events for one listener. A thread of its own asks for them until the listener goes, and then closes this. */
public interface Feed<E> extends AutoCloseable {
    /** Waits for the next event. Null if there was none in about this time; it is then asked again. */
    @Nullable
    E next(Duration patience) throws IOException, InterruptedException;

    /** Whether no more events will come, which ends the stream. */
    default boolean isOver() {
        return false;
    }

    @Override
    default void close() {}
}
