package dev.millrace.server.nodes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cluster as one node sees it.
 *
 * @param name null for a server on its own, which has no nodes
 * @param problem why this node cannot reach the others; null if it can
 */
public record ClusterView(@Nullable String name, @Nullable String problem, List<NodeView> nodes) {
    public enum NodeState {
        UP,
        /** Kafka counts it as a member, or cannot be asked, and it does not answer. */
        SILENT,
        /** It is no member now. What rested in its own queues waits for it to start again. */
        DOWN
    }

    /**
     * @param id names its data folder
     * @param self whether it is the one that answers
     * @param share null unless it is up
     */
    public record NodeView(
            String id,
            String name,
            String url,
            NodeState state,
            boolean primary,
            boolean self,
            @Nullable NodeShare share) {}

    /**
     * A node's part of the work.
     *
     * @param revision of the flow that it runs
     * @param queued FlowFiles in its own queues
     * @param taken FlowFiles that its steps have taken since it started
     * @param rate of those per second
     * @param load the cores that its steps keep busy
     */
    public record NodeShare(long revision, long queued, long queuedBytes, long taken, double rate, double load) {}
}
