package dev.millrace.engine.cluster;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SharedMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link SharedMap} where its owner keeps it: in memory, and as the state of a component. */
public final class SharedTable implements SharedMap {
    private final String componentId;
    private final Consumer<List<Term.StateChange>> commit;

    /** Written longest ago first. */
    private final SequencedMap<String, String> entries = new LinkedHashMap<>();

    private long writes;

    /** @param stored values as {@code number of the write:value}, by key */
    public SharedTable(
            String name, Function<String, Map<String, String>> stored, Consumer<List<Term.StateChange>> commit) {
        this.componentId = "#shared/" + name;
        this.commit = commit;
        var inOrder = new TreeMap<Long, Map.Entry<String, String>>();
        stored.apply(componentId).forEach((key, value) -> {
            int colon = value.indexOf(':');
            inOrder.put(Long.valueOf(value.substring(0, colon)), Map.entry(key, value.substring(colon + 1)));
        });
        inOrder.values().forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        writes = inOrder.isEmpty() ? 0 : inOrder.lastKey();
    }

    @Override
    public synchronized Map<String, String> get(Collection<String> keys) {
        var found = new HashMap<String, String>();
        for (String key : keys) {
            String value = entries.get(key);
            if (value != null) found.put(key, value);
        }
        return found;
    }

    @Override
    public synchronized List<@Nullable String> swap(List<Swap> swaps, int capacity) {
        var found = new ArrayList<@Nullable String>(swaps.size());
        SequencedMap<String, @Nullable String> changes = new LinkedHashMap<>();
        for (Swap swap : swaps) {
            requireFits(swap);
            String current = changes.containsKey(swap.key()) ? changes.get(swap.key()) : entries.get(swap.key());
            found.add(current);
            boolean holds = !swap.conditional() || Objects.equals(current, swap.expected());
            if (holds && (current != null || swap.value() != null)) changes.putLast(swap.key(), swap.value());
        }
        evict(changes, capacity);
        var stored = new ArrayList<Term.StateChange>();
        changes.forEach((key, value) ->
                stored.add(new Term.StateChange(componentId, key, value == null ? null : ++writes + ":" + value)));
        if (!stored.isEmpty()) commit.accept(stored);
        changes.forEach((key, value) -> {
            if (value == null) entries.remove(key);
            else entries.putLast(key, value);
        });
        return found;
    }

    public static void requireFits(Swap swap) {
        String value = swap.value();
        if (swap.key().length() + (value == null ? 0 : value.length()) <= MAX_ENTRY) return;
        throw new BadDataException("A cache entry may have " + MAX_ENTRY + " characters. Store less under one key.");
    }

    private void evict(SequencedMap<String, @Nullable String> changes, int capacity) {
        long size = entries.size();
        for (var change : changes.entrySet())
            size += (change.getValue() != null ? 1 : 0) - (entries.containsKey(change.getKey()) ? 1 : 0);
        for (Iterator<String> oldest = entries.keySet().iterator(); size > capacity && oldest.hasNext(); ) {
            String key = oldest.next();
            if (changes.containsKey(key)) continue;
            changes.put(key, null);
            size--;
        }
    }
}
