package dev.millrace.server.watch;

import dev.millrace.server.http.Feed;
import dev.millrace.server.http.Role;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One watcher's stream: what has changed since the last that it was sent. A slow one skips samples, and misses nothing. */
final class StatisticsFeed implements Feed<Statistics>, Consumer<Sample> {
    private final Sampler sampler;
    private final Role role;
    private final BlockingQueue<Sample> latest = new ArrayBlockingQueue<>(1);
    private @Nullable Statistics sent;

    private StatisticsFeed(Sampler sampler, Role role) {
        this.sampler = sampler;
        this.role = role;
    }

    static StatisticsFeed open(Sampler sampler, Role role) {
        var feed = new StatisticsFeed(sampler, role);
        sampler.watch(feed);
        return feed;
    }

    @Override
    public void accept(Sample sample) {
        latest.clear();
        latest.add(sample);
    }

    @Override
    public @Nullable Statistics next(Duration patience) throws InterruptedException {
        Sample sample = latest.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
        if (sample == null) return null;
        Statistics before = sent;
        Statistics now = sample.as(role);
        sent = now;
        return before == null || hasLostAny(before, now) ? now : changes(before, now);
    }

    @Override
    public void close() {
        sampler.unwatch(this);
    }

    private static boolean hasLostAny(Statistics before, Statistics now) {
        return !now.steps().keySet().containsAll(before.steps().keySet())
                || !now.queues().keySet().containsAll(before.queues().keySet())
                || !now.counters().keySet().containsAll(before.counters().keySet());
    }

    private static @Nullable Statistics changes(Statistics before, Statistics now) {
        long lastBulletin =
                before.bulletins().isEmpty() ? 0 : before.bulletins().getLast().id();
        var changes = new Statistics(
                now.time(),
                now.revision(),
                false,
                changes(before.steps(), now.steps()),
                changes(before.queues(), now.queues()),
                changes(before.counters(), now.counters()),
                now.bulletins().stream()
                        .filter(bulletin -> bulletin.id() > lastBulletin)
                        .toList());
        var none = new Statistics(now.time(), before.revision(), false, Map.of(), Map.of(), Map.of(), List.of());
        return changes.equals(none) ? null : changes;
    }

    private static <T> Map<String, T> changes(Map<String, T> before, Map<String, T> now) {
        var changed = new LinkedHashMap<String, T>();
        now.forEach((id, value) -> {
            if (!value.equals(before.get(id))) changed.put(id, value);
        });
        return changed;
    }
}
