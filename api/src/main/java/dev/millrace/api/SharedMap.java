package dev.millrace.api;

import dev.millrace.api.setting.Choice;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A durable map that all components, and in a cluster all nodes, see alike. Its changes are no part of a run: they hold
 * once the call returns. Each call may cost a sync or a round trip, so pass a whole batch. Any thread may use it.
 */
public interface SharedMap {
    /** The longest key and value together, in characters. */
    int MAX_ENTRY = 2 << 20;

    /** A change of one key. A null value stands for none. */
    record Swap(
            String key,
            boolean conditional,
            @Nullable String expected,
            @Nullable String value) {
        public static Swap set(String key, @Nullable String value) {
            return new Swap(key, false, null, value);
        }

        public static Swap setIf(String key, @Nullable String expected, @Nullable String value) {
            return new Swap(key, true, expected, value);
        }
    }

    /** Which entries go when there are too many. Uses are counted in memory, and start anew with the map's owner. */
    enum Eviction {
        /** The entry that has been read or written least often; of equals, the oldest. */
        @Choice("Least Frequently Used")
        LEAST_USED,
        /** The entry that has gone longest without being read or written. */
        @Choice("Least Recently Used")
        LONGEST_UNUSED,
        /** The entry that was written longest ago. */
        @Choice("First In, First Out")
        OLDEST
    }

    /**
     * The entries of those keys that have one.
     *
     * @throws OutageException if the map cannot be reached
     */
    Map<String, String> get(Collection<String> keys);

    /**
     * Makes the changes in order, with no other in between.
     *
     * @param capacity beyond this many entries, some of those that this call does not change go
     * @return for each change the value that it found, which tells whether a conditional one was made
     * @throws OutageException if the map cannot be reached; the changes may have been made
     */
    List<@Nullable String> swap(List<Swap> swaps, int capacity, Eviction eviction);
}
