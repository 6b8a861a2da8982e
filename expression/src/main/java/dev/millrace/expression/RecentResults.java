package dev.millrace.expression;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what a costly function of text gave lately. Data tends to repeat a few patterns, zones or schemas. */
public final class RecentResults<T> implements Function<String, T> {
    private static final int MAX_ENTRIES = 256;
    private static final int MAX_KEY_LENGTH = 1 << 16;

    private final Function<String, T> function;
    private final Map<String, T> results = new ConcurrentHashMap<>();

    public RecentResults(Function<String, T> function) {
        this.function = function;
    }

    @Override
    public T apply(String key) {
        if (key.length() > MAX_KEY_LENGTH) return function.apply(key);
        T known = results.get(key);
        if (known != null) return known;
        if (results.size() >= MAX_ENTRIES) results.clear();
        return results.computeIfAbsent(key, function);
    }
}
