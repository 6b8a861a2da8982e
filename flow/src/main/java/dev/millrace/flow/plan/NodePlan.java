package dev.millrace.flow.plan;

import dev.millrace.api.Route;
import dev.millrace.api.Step;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A processor, a port or a funnel.
 *
 * @param path its place, such as {@code Orders / Read files}
 * @param type its component's short name, or the kind of port, for messages
 * @param step null for ports and funnels, and for a disabled processor, which need not be valid
 * @param terminated the routes that are auto-terminated
 */
public record NodePlan(
        String id,
        String groupId,
        String name,
        String path,
        String type,
        Kind kind,
        boolean enabled,
        @Nullable Step step,
        Set<Route> terminated,
        Scheduling scheduling) {

    public enum Kind {
        PROCESSOR,
        INPUT_PORT,
        OUTPUT_PORT,
        FAILURE_PORT,
        FUNNEL
    }
}
