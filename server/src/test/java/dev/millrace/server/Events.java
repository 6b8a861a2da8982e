package dev.millrace.server;

import dev.millrace.server.http.Json;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An open stream of server-sent events. */
public final class Events<E> implements AutoCloseable {
    private static final String DATA = "data: ";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Stream<String> lines;
    private final Class<E> type;
    private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> end;

    Events(Stream<String> lines, Class<E> type) {
        this.lines = lines;
        this.type = type;
        this.end = CompletableFuture.runAsync(
                () -> lines.filter(line -> line.startsWith(DATA)).forEach(received::add), Thread::startVirtualThread);
    }

    public E next() throws InterruptedException {
        return next(event -> true);
    }

    /** Skips to the first event that is wanted. */
    public E next(Predicate<E> wanted) throws InterruptedException {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); ; ) {
            String line = received.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (line == null) throw new AssertionError("No such event came.");
            E event = Json.MAPPER.readValue(line.substring(DATA.length()), type);
            if (wanted.test(event)) return event;
        }
    }

    /** Waits for the server to end the stream. */
    public void awaitEnd() throws Exception {
        end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        lines.close();
    }
}
