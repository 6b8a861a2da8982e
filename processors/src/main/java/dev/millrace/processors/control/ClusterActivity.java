package dev.millrace.processors.control;

import dev.millrace.api.Context;
import dev.millrace.api.SharedMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the nodes of a cluster tell each other about one MonitorActivity. */
final class ClusterActivity {
    private static final int STEPS_REMEMBERED = 100_000;

    private final SharedMap map;
    private final String latestKey;
    private final String reportedKey;

    ClusterActivity(Context context) {
        map = context.shared("activity");
        latestKey = "latest/" + context.id();
        reportedKey = "reported/" + context.id();
    }

    /** Tells the others of this node's latest activity, and returns that of all nodes. 0 stands for none. */
    long latest(long own) {
        while (true) {
            String known = read(latestKey);
            long theirs = known == null ? 0 : Long.parseLong(known);
            if (theirs >= own) return theirs;
            if (replace(latestKey, known, Long.toString(own))) return own;
        }
    }

    /** Whether this node is the one to report a silence: nobody has, or not since the given time. */
    boolean claimSilence(long now, long staleBefore) {
        String reported = read(reportedKey);
        return (reported == null || Long.parseLong(reported) <= staleBefore)
                && replace(reportedKey, reported, Long.toString(now));
    }

    /** Whether this node is the one to report that a silence has ended. */
    boolean claimRestoration() {
        String reported = read(reportedKey);
        return reported != null && replace(reportedKey, reported, null);
    }

    private @Nullable String read(String key) {
        return map.get(List.of(key)).get(key);
    }

    private boolean replace(String key, @Nullable String expected, @Nullable String value) {
        return Objects.equals(
                expected,
                map.swap(
                                List.of(SharedMap.Swap.setIf(key, expected, value)),
                                STEPS_REMEMBERED,
                                SharedMap.Eviction.OLDEST)
                        .getFirst());
    }
}
