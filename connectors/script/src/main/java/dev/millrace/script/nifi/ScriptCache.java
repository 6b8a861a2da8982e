package dev.millrace.script.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MapCacheClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A map cache client in {@code CTL}. */
public final class ScriptCache {
    private final MapCacheClient cache;

    public interface Serializer<T> {
        void serialize(T value, OutputStream out) throws IOException;
    }

    public interface Deserializer<T> {
        @Nullable
        T deserialize(byte[] bytes) throws IOException;
    }

    ScriptCache(MapCacheClient cache) {
        this.cache = cache;
    }

    public <K> boolean containsKey(K key, Serializer<K> keys) throws IOException {
        return entry(text(key, keys)) != null;
    }

    /** As in NiFi, the deserializer gets no bytes for a key that has no entry. */
    public <K, V> @Nullable V get(K key, Serializer<K> keys, Deserializer<V> reader) throws IOException {
        return reader.deserialize(Objects.requireNonNullElse(entry(text(key, keys)), new byte[0]));
    }

    public <K, V> void put(K key, V value, Serializer<K> keys, Serializer<V> values) throws IOException {
        cache.put(Map.of(text(key, keys), bytes(value, values)));
    }

    public <K, V> boolean putIfAbsent(K key, V value, Serializer<K> keys, Serializer<V> values) throws IOException {
        return change(text(key, keys), null, bytes(value, values));
    }

    public <K, V> @Nullable V getAndPutIfAbsent(
            K key, V value, Serializer<K> keys, Serializer<V> values, Deserializer<V> reader) throws IOException {
        while (!putIfAbsent(key, value, keys, values)) {
            byte[] present = entry(text(key, keys));
            if (present != null) return reader.deserialize(present);
        }
        return reader.deserialize(new byte[0]);
    }

    public <K> boolean remove(K key, Serializer<K> keys) throws IOException {
        String name = text(key, keys);
        for (byte[] present = entry(name); present != null; present = entry(name)) {
            if (change(name, present, null)) return true;
        }
        return false;
    }

    private byte @Nullable [] entry(String key) {
        return cache.get(List.of(key)).get(key);
    }

    private boolean change(String key, byte @Nullable [] expected, byte @Nullable [] value) {
        return cache.compareAndSet(List.of(new MapCacheClient.Change(key, expected, value)))
                .isEmpty();
    }

    private static <K> String text(K key, Serializer<K> keys) throws IOException {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(key, keys))).toString();
        } catch (CharacterCodingException e) {
            throw new ProcessException("A cache key must be written as text in UTF-8", e);
        }
    }

    private static <T> byte[] bytes(T value, Serializer<T> serializer) throws IOException {
        var out = new ByteArrayOutputStream();
        serializer.serialize(value, out);
        return out.toByteArray();
    }
}
