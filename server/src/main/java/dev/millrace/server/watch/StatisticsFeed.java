package dev.millrace.server.watch;

import dev.millrace.server.http.Feed;
import dev.millrace.server.http.Role;
import java.time.Duration;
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
    private final StatisticsChanges changes = new StatisticsChanges();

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
        return sample == null ? null : changes.next(sample.as(role));
    }

    @Override
    public void close() {
        sampler.unwatch(this);
    }
}
