package dev.millrace.processors.cache;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MapCacheClient;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Stores each FlowFile's content in a map cache. */
@Component(
        nifi = "org.apache.nifi.processors.standard.PutDistributedMapCache",
        routes = {
            "success: Stored.",
            "failure: Not stored: it has no key, is empty or too large, or the original is kept."
        })
public record PutDistributedMapCache(Settings settings) implements Processor {
    /** Whether the content was stored. */
    @Writes
    static final String CACHED = "cached";

    private static final long BATCH_BYTES = 8 << 20;

    /**
     * @param cache The cache to write to.
     * @param key The entry's key.
     * @param strategy What to do if the key has an entry.
     * @param maxSize Larger content goes to {@code failure}.
     */
    public record Settings(
            @Property(Caches.SERVICE) MapCacheClient cache,
            @Property(Caches.ENTRY) Expression<String> key,

            @Property(value = "Cache Update Strategy", nifi23 = "Cache update strategy") @Default("REPLACE")
            Strategy strategy,

            @Property(value = "Max Cache Size", nifi23 = "Max cache entry size") @Default("1 MB")
            DataSize maxSize) {}

    public enum Strategy {
        /** Replaces it. */
        @Choice(value = "replace", label = "Replace if present")
        REPLACE,
        /** Keeps it, and sends the FlowFile to {@code failure}. */
        @Choice(value = "keeporiginal", label = "Keep original")
        KEEP_ORIGINAL
    }

    private record Offer(FlowFile file, String key) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public int batchLimit() {
        return Caches.BATCH;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        var offers = new ArrayList<Offer>();
        long bytes = 0;
        for (FlowFile file : batch) {
            try {
                offers.add(offer(file));
                bytes += file.content().size();
            } catch (BadDataException e) {
                out.failPenalized(Route.FAILURE, file, Caches.reason(e));
            }
            if (bytes < BATCH_BYTES) continue;
            store(offers, out);
            offers.clear();
            bytes = 0;
        }
        if (!offers.isEmpty()) store(offers, out);
    }

    private Offer offer(FlowFile file) {
        String key = Caches.key(Caches.ENTRY, settings.key(), file);
        long size = file.content().size();
        if (size == 0) throw new BadDataException("The content is empty, so there is nothing to store.");
        if (size > settings.maxSize().bytes()) {
            throw new BadDataException(
                    "The content is over the Max Cache Size of " + settings.maxSize() + ". Raise that, or store less.");
        }
        Caches.requireFits(settings.cache(), key, size);
        return new Offer(file, key);
    }

    private void store(List<Offer> offers, Output out) throws IOException {
        boolean replaces = settings.strategy() == Strategy.REPLACE;
        var entries = new LinkedHashMap<String, byte[]>();
        for (Offer offer : offers) {
            if (replaces || !entries.containsKey(offer.key()))
                entries.put(offer.key(), offer.file().content().bytes().toArray());
        }
        var taken = new HashSet<String>();
        if (replaces) settings.cache().put(entries);
        else
            taken.addAll(settings.cache()
                    .compareAndSet(entries.entrySet().stream()
                            .map(entry -> new MapCacheClient.Change(entry.getKey(), null, entry.getValue()))
                            .toList()));
        for (Offer offer : offers) {
            boolean stored = replaces || taken.add(offer.key());
            out.send(stored ? Route.SUCCESS : Route.FAILURE, offer.file().with(CACHED, Boolean.toString(stored)));
        }
    }
}
