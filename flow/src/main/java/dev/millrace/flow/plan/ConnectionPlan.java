package dev.millrace.flow.plan;

import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A connection and its queue. Zero turns a threshold or the expiry off.
 *
 * @param id names the queue in the data folder, so it stays the same across restarts and renames
 * @param routes empty if it leaves a port or a funnel
 * @param balance how it spreads data over a cluster; null if it does not
 */
public record ConnectionPlan(
        String id,
        String fromId,
        String toId,
        Set<Route> routes,
        long maxCount,
        long maxBytes,
        Duration expiry,
        List<Prioritizer> prioritizers,
        @Nullable Balance balance) {
    /** @param groupId the group that the connection is drawn in */
    public record Balance(
            String groupId, Connection.Balancing strategy, String attribute, Connection.Compression compression) {}

    /** One with no limits, for what a test or a preview adds. */
    public static ConnectionPlan added(String id, String fromId, String toId, Set<Route> routes) {
        return new ConnectionPlan(id, fromId, toId, routes, 0, 0, Duration.ZERO, List.of(), null);
    }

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
