package dev.millrace.server.workspace;

import dev.millrace.engine.Controls;
import dev.millrace.server.http.Refusal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a workspace needs of the cluster that its server belongs to. */
public interface Peers {
    /**
     * What edits have taken out of the flow, and may have left something of in the cluster.
     *
     * @param unbalanced connections that had a topic
     * @param steps those that may have had state
     */
    record Remains(List<String> unbalanced, List<String> steps) {
        public static final Remains NONE = new Remains(List.of(), List.of());
    }

    /** Where this node keeps its copy of the flow. */
    Path folder();

    /** As far as this node has read; null if that is nothing. */
    @Nullable
    SharedFlow latest();

    /** @throws Refusal if Kafka is away */
    void requireReach();

    /**
     * Returns once it has been read back: false if another change of the base came first.
     *
     * @param remains of this change
     * @throws Refusal if Kafka is away
     */
    boolean propose(@Nullable SharedFlow base, SharedFlow next, Remains remains);

    /** Of the latest changes. */
    Remains remains();

    /** Has {@link Workspace#keepUp} called until it succeeds. */
    void catchUpLater();

    /** @param node the id or the name of one; null for all together */
    Controls controls(@Nullable String node);
}
