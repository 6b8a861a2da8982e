package dev.millrace.engine.cluster;

import dev.millrace.api.FlowFile;
import dev.millrace.api.SharedMap;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.function.IntSupplier;

/** What an engine needs of the cluster that its node belongs to. Nothing here may wait for the network when it is made. */
public interface Cluster {
    /** The end of a balanced connection that FlowFiles go into. */
    Sender sender(ConnectionPlan connection);

    /**
     * The end that this node's share comes out of, by {@link EngineOptions#PORT}.
     *
     * @param limit how many FlowFiles the node can work on at once
     */
    Source<?> receiver(ConnectionPlan connection, IntSupplier limit);

    SharedMap shared(String name);

    /** Writes FlowFiles to a balanced connection, and ends their life on this node. */
    interface Sender extends Sink<FlowFile> {
        /** Whether the connection is at its threshold, over all nodes. It calls {@link Context#wake} when that ends. */
        boolean isFull();
    }
}
