package dev.millrace.server.nodes;

import dev.millrace.server.http.Refusal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A server's place in a cluster. */
public interface Membership {
    ClusterView view();

    /** @param node the id of one; null for all together */
    JvmFigures jvm(@Nullable String node);

    /** The id of the node that has the FlowFile at this position of a queue; none has what waits in Kafka. */
    Optional<String> holderOf(long position);

    /** Ends this node's work, hands its queues over, and has the server stop. */
    Retirement retire() throws InterruptedException;

    /** Gives up a node that is down, named by its id or its name. */
    void forget(String node);

    /** That of a server which belongs to none. */
    final class Alone implements Membership {
        private static final String NO_CLUSTER = "This server belongs to no cluster. It was started without --cluster.";

        @Override
        public ClusterView view() {
            return new ClusterView(null, null, List.of());
        }

        @Override
        public JvmFigures jvm(@Nullable String node) {
            return JvmFigures.own();
        }

        @Override
        public Optional<String> holderOf(long position) {
            return Optional.empty();
        }

        @Override
        public Retirement retire() {
            throw Refusal.conflict(NO_CLUSTER);
        }

        @Override
        public void forget(String node) {
            throw Refusal.conflict(NO_CLUSTER);
        }
    }
}
