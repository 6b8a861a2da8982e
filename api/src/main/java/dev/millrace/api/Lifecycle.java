package dev.millrace.api;

import java.io.IOException;

/**
 * What every component shares. A component has a public constructor that takes its settings record, and that touches
 * nothing outside, since checking a flow constructs it too. New settings make a new instance.
 */
public interface Lifecycle extends AutoCloseable {
    /**
     * Called once before any other work, after the services that it uses have started. A server that is away is no
     * reason to throw here: connect on first use. A step that is stopped is closed, and a new instance takes its place;
     * a service that throws here is asked again later.
     */
    default void start(Context context) throws IOException {}

    @Override
    default void close() throws IOException {}
}
