package dev.millrace.processors.cache;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MapCacheClient;
import dev.millrace.api.setting.DataSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the steps that use a map cache share. */
final class Caches {
    static final String SERVICE = "Distributed Cache Service";
    static final String ENTRY = "Cache Entry Identifier";

    /** The most FlowFiles that share one sync or round trip. */
    static final int BATCH = 1024;

    /** The longest key, in characters. */
    private static final int MAX_KEY = 64 * 1024;

    private Caches() {}

    /** Works out an entry's next bytes. It is asked again if someone else changes the entry meanwhile. */
    interface Update {
        byte @Nullable [] apply(String key, byte @Nullable [] current);
    }

    /** Changes each entry in one step, losing no change that others make. */
    static void update(MapCacheClient cache, Set<String> keys, Update update) {
        for (Set<String> left = keys; !left.isEmpty(); ) {
            Map<String, byte[]> current = cache.get(left);
            var changes = new ArrayList<MapCacheClient.Change>();
            for (String key : left) {
                byte[] before = current.get(key);
                byte[] after = update.apply(key, before);
                if (!Arrays.equals(before, after)) changes.add(new MapCacheClient.Change(key, before, after));
            }
            left = changes.isEmpty() ? Set.of() : cache.compareAndSet(changes);
        }
    }

    /** @throws BadDataException if the expression gives no usable key */
    static String key(String property, Expression<String> expression, FlowFile file) {
        String key = expression.evaluate(file);
        if (key.isBlank()) {
            throw new BadDataException("%s is empty: %s gave nothing. Set the attributes that it uses."
                    .formatted(property, expression.text()));
        }
        if (key.length() > MAX_KEY)
            throw new BadDataException(property + " is over " + MAX_KEY + " characters long. Use a hash of it.");
        return key;
    }

    /** @throws BadDataException if the cache would refuse the entry */
    static void requireFits(MapCacheClient cache, String key, long size) {
        if (key.length() + size <= cache.maxEntrySize()) return;
        throw new BadDataException("The cache takes entries of up to " + new DataSize(cache.maxEntrySize())
                + ". Store less under one key.");
    }

    /** Names one FlowFile's passage through one step, the same when a crash repeats it. */
    static String passage(Context context, FlowFile file) {
        return file.id() + "@" + Integer.toHexString(context.id().hashCode());
    }

    static String reason(BadDataException e) {
        return requireNonNull(e.getMessage());
    }
}
