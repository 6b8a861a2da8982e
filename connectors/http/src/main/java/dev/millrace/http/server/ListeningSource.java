package dev.millrace.http.server;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A source that serves HTTP, and whose polls take the requests that have come.
 *
 * @param <T> what it finds a request by, to settle it
 */
abstract class ListeningSource<T> implements Source<List<T>> {
    private record Started(Inbox inbox, Listener listener) {}

    private @Nullable Started started;

    /** A server with its ports, not yet started, that offers its requests to the inbox. */
    abstract Listener listener(Inbox inbox, Context context);

    /** Makes a delivery's FlowFiles, and sends them unless it throws a {@link Refusal}. */
    abstract T take(Delivery delivery, Output out) throws IOException;

    /** Tells the callers that their requests came to nothing. */
    abstract void rollBack(List<T> poll);

    /** Lets go of what it holds outside the inbox, before the server stops. */
    void dropHeld() {}

    @Override
    public final Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    /** So a request is on disk before its response is sent, and what a caller was told survives a crash. */
    @Override
    public final boolean callerWaits() {
        return true;
    }

    @Override
    public final void start(Context context) throws IOException {
        var inbox = new Inbox(context);
        Listener listener = listener(inbox, context);
        listener.start();
        inbox.open();
        started = new Started(inbox, listener);
    }

    @Override
    public final @Nullable List<T> poll(Output out) throws IOException {
        return inbox().poll(delivery -> take(delivery, out), this::rollBack);
    }

    @Override
    public final void rewind(List<List<T>> polls, Throwable cause) {
        polls.forEach(this::rollBack);
    }

    @Override
    public final void pause() {
        inbox().pause();
    }

    @Override
    public final boolean isDry() {
        return inbox().isEmpty();
    }

    @Override
    public final void close() throws IOException {
        if (started == null) return;
        started.inbox().close();
        dropHeld();
        started.listener().close();
    }

    private Inbox inbox() {
        return requireNonNull(started).inbox();
    }
}
