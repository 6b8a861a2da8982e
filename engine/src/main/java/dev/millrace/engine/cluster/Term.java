package dev.millrace.engine.cluster;

import dev.millrace.api.FlowFile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One spell of this node as the primary. Once it has ended it commits nothing, even if the node does not know yet. */
public interface Term {
    /** A change of a component's state; a null value removes the key. */
    record StateChange(
            String componentId, String key, @Nullable String value) {}

    /** FlowFiles for a balanced connection, which may be on disk. */
    record Shipment(Cluster.Sender sender, List<FlowFile> files) {}

    /** False as soon as it may have ended. */
    boolean isHeld();

    /** The state that this term and earlier ones have committed. */
    Map<String, String> state(String componentId);

    /**
     * Commits all or nothing.
     *
     * @throws OutageException if it could not, or cannot tell; the term is then over
     */
    void commit(List<StateChange> changes, List<Shipment> shipments);
}
