package dev.millrace.server.watch;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns complete statistics, one after another, into the events of one stream. */
public final class StatisticsChanges {
    private @Nullable Statistics sent;

    /** Null if nothing has changed. */
    public @Nullable Statistics next(Statistics now) {
        Statistics before = sent;
        sent = now;
        return before == null || hasLostAny(before, now) ? now : changes(before, now);
    }

    private static boolean hasLostAny(Statistics before, Statistics now) {
        return !now.steps().keySet().containsAll(before.steps().keySet())
                || !now.queues().keySet().containsAll(before.queues().keySet())
                || !now.counters().keySet().containsAll(before.counters().keySet());
    }

    private static @Nullable Statistics changes(Statistics before, Statistics now) {
        long lastBulletin =
                before.bulletins().isEmpty() ? 0 : before.bulletins().getLast().id();
        var changes = new Statistics(
                now.time(),
                now.revision(),
                false,
                changes(before.steps(), now.steps()),
                changes(before.queues(), now.queues()),
                changes(before.counters(), now.counters()),
                now.bulletins().stream()
                        .filter(bulletin -> bulletin.id() > lastBulletin)
                        .toList(),
                now.missing());
        var none = new Statistics(
                now.time(), before.revision(), false, Map.of(), Map.of(), Map.of(), List.of(), before.missing());
        return changes.equals(none) ? null : changes;
    }

    private static <T> Map<String, T> changes(Map<String, T> before, Map<String, T> now) {
        var changed = new LinkedHashMap<String, T>();
        now.forEach((id, value) -> {
            if (!value.equals(before.get(id))) changed.put(id, value);
        });
        return changed;
    }
}
