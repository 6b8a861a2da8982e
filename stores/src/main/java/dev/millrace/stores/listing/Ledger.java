package dev.millrace.stores.listing;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One listing, held against what the step's state says was listed before. The state has the time and version of each
 * entry that still exists, and a floor: whatever is no newer than that counts as listed.
 */
final class Ledger {
    private static final String FORMAT = "listing.format";
    private static final String VERSION = "1";
    private static final String PLACE = "listing.place";
    private static final String FLOOR = "listing.floor";
    private static final String COUNT = "listing.count";
    private static final String ENTRY = "listed:";

    /** The floor stays this far behind the clock, since entries of about now are still arriving. */
    private static final Duration MARGIN = Duration.ofMinutes(5);

    private record Mark(long modified, String text, boolean isStored) {}

    private final Map<String, String> state;
    private final int memory;
    private final Context context;
    private final long floor;
    private final long highestFloor;
    private final Map<String, Mark> found = new HashMap<>();
    private long nextFloor;
    private int trimsAt;

    /** @param firstFloor the floor, if this place has not been listed before */
    Ledger(Map<String, String> state, String place, long firstFloor, int memory, Context context) {
        if (!VERSION.equals(state.getOrDefault(FORMAT, VERSION))) {
            throw new MisconfiguredException(
                    "A later Millrace wrote this step's state. Run that, or clear the state.", null);
        }
        if (!place.equals(state.get(PLACE))) {
            state.clear();
            state.putAll(Map.of(FORMAT, VERSION, PLACE, place, FLOOR, Long.toString(firstFloor), COUNT, "0"));
        }
        this.state = state;
        this.memory = memory;
        this.context = context;
        floor = number(FLOOR);
        nextFloor = floor;
        highestFloor = context.clock().millis() - MARGIN.toMillis();
        trimsAt = memory;
    }

    /** Notes that the entry exists, and says whether it is new or has changed. */
    boolean isNews(Listed entry) {
        long modified = entry.modified();
        if (modified <= floor) return false;
        String key = ENTRY + entry.key();
        String text = modified + " " + entry.version();
        boolean isStored = text.equals(state.get(key));
        Mark twin = modified > nextFloor ? found.put(key, new Mark(modified, text, isStored)) : null;
        if (found.size() > trimsAt) forgetOldest();
        return !isStored && (twin == null || !twin.text().equals(text));
    }

    /** Writes what has changed to the state, once the listing is complete. */
    void save() {
        long stored = number(COUNT);
        for (var entry : found.entrySet()) {
            Mark mark = entry.getValue();
            if (!mark.isStored() && state.put(entry.getKey(), mark.text()) == null) stored++;
        }
        if (stored != found.size()) {
            for (String key : List.copyOf(state.keySet())) {
                if (key.startsWith(ENTRY) && !found.containsKey(key)) state.remove(key);
            }
        }
        state.put(COUNT, Integer.toString(found.size()));
        if (nextFloor == floor) return;
        state.put(FLOOR, Long.toString(nextFloor));
        context.report(
                Severity.WARN,
                String.format(
                        Locale.ROOT,
                        "There are more than %,d entries, so the oldest are no longer remembered one by one. One that arrives"
                                + " with a time up to %s will not be listed. Move old entries away, or list less.",
                        memory,
                        Instant.ofEpochMilli(nextFloor)));
    }

    private void forgetOldest() {
        long[] times =
                found.values().stream().mapToLong(Mark::modified).sorted().toArray();
        nextFloor = Math.max(nextFloor, Math.min(times[times.length / 4], highestFloor));
        found.values().removeIf(mark -> mark.modified() <= nextFloor);
        trimsAt = Math.max(memory, found.size() + found.size() / 4);
    }

    private long number(String key) {
        return Long.parseLong(requireNonNull(state.get(key)));
    }
}
