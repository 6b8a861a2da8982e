package dev.millrace.api;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A service that reaches a map of bytes which many steps and nodes share. Its changes are no part of a run. Each call
 * may cost a sync or a round trip, so pass a whole batch. Any thread may use it. Every call throws
 * {@link OutageException} if the map cannot be reached, and its changes may then have been made.
 */
public interface MapCacheClient extends Service {
    /** A change that is made only if the key still has the expected bytes. Null stands for no entry. */
    @SuppressWarnings("ArrayRecordComponent") // Only passed along, and never compared.
    record Change(String key, byte @Nullable [] expected, byte @Nullable [] value) {}

    /** The entries of those keys that have one. */
    Map<String, byte[]> get(Collection<String> keys);

    void put(Map<String, byte[]> entries);

    /**
     * Makes each change that still applies, each in one step. No key comes twice.
     *
     * @return the keys that were left as they are, because they had other bytes than expected
     */
    Set<String> compareAndSet(List<Change> changes);

    /** The most that a key's characters and its value's bytes may come to. */
    default long maxEntrySize() {
        return Integer.MAX_VALUE;
    }

    /** Tells the listener of changes, where that costs nothing. It is no promise: look again from time to time. */
    default void watch(Runnable listener) {}

    default void unwatch(Runnable listener) {}
}
