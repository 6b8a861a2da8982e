package dev.millrace.processors.cache;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MapCacheClient;
import dev.millrace.api.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The signals that one batch of FlowFiles is about. */
final class Signals<T extends Signals.Party> {
    static final String IDENTIFIER = "Release Signal Identifier";

    /** A FlowFile that has to do with a signal. */
    interface Party {
        FlowFile file();

        String key();

        String receipt();
    }

    private final MapCacheClient cache;
    private final Map<String, List<T>> byKey = new LinkedHashMap<>();
    private final Map<String, String> problems = new HashMap<>();

    Signals(MapCacheClient cache, List<T> parties) {
        this.cache = cache;
        for (T party : parties)
            byKey.computeIfAbsent(party.key(), key -> new ArrayList<>()).add(party);
    }

    /** Lets each party, in order, change its signal. If someone else changes that meanwhile, its parties go again. */
    void update(BiConsumer<Signal, T> change) {
        Caches.update(cache, byKey.keySet(), (key, current) -> {
            try {
                problems.remove(key);
                Signal signal = Signal.parse(key, current);
                for (T party : requireNonNull(byKey.get(key))) change.accept(signal, party);
                byte[] next = signal.toBytes();
                Caches.requireFits(cache, key, next == null ? 0 : next.length);
                return next;
            } catch (BadDataException e) {
                problems.put(key, Caches.reason(e));
                return current;
            }
        });
    }

    /** Why the party's signal could not be updated, if it could not. */
    @Nullable
    String problem(T party) {
        return problems.get(party.key());
    }

    /** Has the parties' receipts dropped once the run is safe. */
    static <T extends Party> void settleAfterCommit(MapCacheClient cache, List<T> parties, Output out) {
        var safe = new ArrayList<T>();
        for (T party : parties) out.afterCommit(party.file(), () -> safe.add(party));
        if (parties.isEmpty()) return;
        out.afterCommit(
                parties.getLast().file(),
                () -> new Signals<>(cache, safe).update((signal, party) -> signal.dropReceipt(party.receipt())));
    }
}
