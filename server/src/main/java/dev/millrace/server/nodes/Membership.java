package dev.millrace.server.nodes;

import dev.millrace.server.http.Refusal;
import java.util.List;

/** A server's place in a cluster. */
public interface Membership {
    ClusterView view();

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
        public Retirement retire() {
            throw Refusal.conflict(NO_CLUSTER);
        }

        @Override
        public void forget(String node) {
            throw Refusal.conflict(NO_CLUSTER);
        }
    }
}
