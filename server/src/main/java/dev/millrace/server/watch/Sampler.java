package dev.millrace.server.watch;

import dev.millrace.engine.run.Causes;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.workspace.Workspace;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Reads the engine's totals for all watchers together: every second while anyone watches, and otherwise only as often
 * as the charts need.
 */
final class Sampler implements AutoCloseable {
    /** How early a reading may be, and still count as on time. */
    static final Duration SLACK = Duration.ofMillis(500);

    private static final Duration RATE_WINDOW = Duration.ofSeconds(5);
    private static final int POINTS = 60;

    private final Workspace workspace;
    private final Bulletins bulletins;
    private final Consumer<String> errors;
    private final Map<String, Chart> charts = new LinkedHashMap<>();
    private final Deque<Reading> window = new ArrayDeque<>();
    private final Set<Consumer<Sample>> watchers = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean isHurried = new AtomicBoolean();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().name("millrace-sampler").factory());
    private boolean isFailing;

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the timer.
    Sampler(Workspace workspace, Bulletins bulletins, Consumer<String> errors) {
        this.errors = errors;
        this.workspace = workspace;
        this.bulletins = bulletins;
        Reading first = Reading.of(workspace);
        window.add(first);
        charts.put("5m", new Chart(Duration.ofMinutes(5), POINTS, first));
        charts.put("1h", new Chart(Duration.ofHours(1), POINTS, first));
        charts.put("24h", new Chart(Duration.ofDays(1), POINTS, first));
        timer.scheduleAtFixedRate(this::tick, 1, 1, TimeUnit.SECONDS);
    }

    synchronized Sample now() {
        return sample(Reading.of(workspace));
    }

    /** @throws Refusal if no chart has this span */
    Chart chart(String span) {
        Chart chart = charts.get(span);
        if (chart == null)
            throw Refusal.badRequest("The span must be one of " + String.join(", ", charts.keySet()) + ".");
        return chart;
    }

    /** The watcher is given a sample now, and then each new one. It must not wait. */
    synchronized void watch(Consumer<Sample> watcher) {
        watcher.accept(now());
        watchers.add(watcher);
    }

    void unwatch(Consumer<Sample> watcher) {
        watchers.remove(watcher);
    }

    /** Tells the watchers of an edit, a start or a stop without waiting for the next second. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it.
    void hurry() {
        if (watchers.isEmpty() || timer.isShutdown() || isHurried.getAndSet(true)) return;
        timer.schedule(this::tick, 50, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private synchronized void tick() {
        isHurried.set(false);
        try {
            read();
            isFailing = false;
        } catch (RuntimeException e) {
            // Thrown on, it would end the timer without a word.
            if (!isFailing) errors.accept("The statistics could not be read. " + Causes.describe(e));
            isFailing = true;
        }
    }

    private void read() {
        if (watchers.isEmpty() && !hasLeftWindow(window.getLast(), System.nanoTime())) return;
        Reading now = Reading.of(workspace);
        charts.values().forEach(chart -> chart.offer(now));
        if (!watchers.isEmpty()) {
            Sample sample = sample(now);
            watchers.forEach(watcher -> watcher.accept(sample));
        }
        if (now.nanos() - window.getLast().nanos() > SLACK.toNanos()) window.addLast(now);
        dropOlderThanNeeded(now);
    }

    private Sample sample(Reading now) {
        dropOlderThanNeeded(now);
        return new Sample(now, window.getFirst(), bulletins.latest());
    }

    /** Leaves the latest reading that spans the whole window at its head. */
    private void dropOlderThanNeeded(Reading now) {
        Reading start = window.removeFirst();
        while (!window.isEmpty() && hasLeftWindow(window.getFirst(), now.nanos())) start = window.removeFirst();
        window.addFirst(start);
    }

    private static boolean hasLeftWindow(Reading reading, long nanos) {
        return nanos - reading.nanos() >= RATE_WINDOW.minus(SLACK).toNanos();
    }
}
