package dev.millrace.flow.plan;

import dev.millrace.api.Route;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * A connection and its queue. Zero turns a threshold or the expiry off.
 *
 * @param id names the queue in the data folder, so it stays the same across restarts and renames
 * @param routes empty if it leaves a port or a funnel
 */
public record ConnectionPlan(
        String id,
        String fromId,
        String toId,
        Set<Route> routes,
        long maxCount,
        long maxBytes,
        Duration expiry,
        List<Prioritizer> prioritizers) {

    public enum Prioritizer {
        FIRST_IN_FIRST_OUT,
        NEWEST_FIRST,
        OLDEST_FIRST,
        PRIORITY_ATTRIBUTE
    }

    /** Whether what its source sends by the route of this name goes into it. */
    public boolean takes(String route) {
        return routes.isEmpty() || routes.contains(new Route(route));
    }
}
