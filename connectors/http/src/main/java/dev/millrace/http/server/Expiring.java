package dev.millrace.http.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a bounded number of things for a bounded time. Each comes out once: taken, expired or drained. Any thread may use it. */
final class Expiring<T> {
    private record Kept<T>(T value, Future<?> expiry) {}

    private final int limit;
    private final Duration lifetime;
    private final Consumer<T> expired;
    private final Map<String, Kept<T>> kept = new HashMap<>();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("millrace-http-expiry").factory());

    Expiring(int limit, Duration lifetime, Consumer<T> expired) {
        this.limit = limit;
        this.lifetime = lifetime;
        this.expired = expired;
        timer.setRemoveOnCancelPolicy(true);
    }

    /** False if it is full or has been drained. */
    synchronized boolean put(String id, T value) {
        if (kept.size() >= limit || timer.isShutdown()) return false;
        Runnable expire = () -> Optional.ofNullable(take(id)).ifPresent(expired);
        kept.put(id, new Kept<>(value, timer.schedule(expire, lifetime.toNanos(), TimeUnit.NANOSECONDS)));
        return true;
    }

    synchronized @Nullable T take(String id) {
        Kept<T> found = kept.remove(id);
        if (found == null) return null;
        found.expiry().cancel(false);
        return found.value();
    }

    /** Gives all that is left, and takes no more. */
    synchronized List<T> drain() {
        timer.shutdownNow();
        List<T> rest = kept.values().stream().map(Kept::value).toList();
        kept.clear();
        return rest;
    }
}
