package dev.millrace.server.access;

import dev.millrace.server.http.Refusal;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** A value that all nodes of a cluster have in common. */
public interface Shared<T> {
    /** As far as this node has read. */
    T get();

    /**
     * Returns once the change counts. The function runs again if another node's change came first.
     *
     * @throws Refusal if the cluster cannot be reached
     */
    void update(UnaryOperator<T> change);

    /** Makes them. */
    interface Maker {
        /** @param first what it is in a cluster that has none yet */
        <T> Shared<T> share(Subject subject, Class<T> type, T first) throws IOException;
    }

    enum Subject {
        USERS,
        SESSIONS,
        LINKS,
        NODES
    }
}
