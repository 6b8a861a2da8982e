package dev.millrace.records.avro;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What was compiled from the schema texts seen lately. Any thread may use it. */
final class Compiled<T> {
    private static final int CAPACITY = 256;

    private final Map<String, T> byText = new ConcurrentHashMap<>();

    @Nullable
    T find(String text) {
        return byText.get(text);
    }

    T keep(String text, T compiled) {
        if (byText.size() >= CAPACITY) byText.clear();
        byText.put(text, compiled);
        return compiled;
    }
}
