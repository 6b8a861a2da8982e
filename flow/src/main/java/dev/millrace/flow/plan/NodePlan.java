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
 * @param valid false if it, or what it depends on, has an error: it cannot run, and its input queues up
 * @param recipe null where the step is, and for one that was not made from settings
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
        boolean valid,
        @Nullable Step step,
        @Nullable Recipe recipe,
        Set<Route> terminated,
        Scheduling scheduling) {

    /** The type of the two ends that a cluster gives a balanced connection. */
    public static final String BALANCING = "load balancing";

    public enum Kind {
        PROCESSOR,
        INPUT_PORT,
        OUTPUT_PORT,
        FAILURE_PORT,
        FUNNEL
    }

    /** A node that is not part of any flow's text, such as one that a test or a preview adds. */
    public static NodePlan added(
            String id, String groupId, String name, Kind kind, @Nullable Step step, Scheduling scheduling) {
        return new NodePlan(id, groupId, name, name, "added", kind, true, true, step, null, Set.of(), scheduling);
    }

    public NodePlan invalid() {
        return new NodePlan(id, groupId, name, path, type, kind, enabled, false, step, recipe, terminated, scheduling);
    }

    public NodePlan placed(String otherGroupId, Scheduling otherScheduling) {
        return new NodePlan(
                id, otherGroupId, name, path, type, kind, enabled, valid, step, recipe, terminated, otherScheduling);
    }
}
