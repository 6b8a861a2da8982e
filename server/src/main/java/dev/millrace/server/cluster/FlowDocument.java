package dev.millrace.server.cluster;

import dev.millrace.cluster.KafkaCluster;
import dev.millrace.server.workspace.Peers.Remains;
import dev.millrace.server.workspace.SharedFlow;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cluster's flow, with what edits have left behind: state, and topics that a node which lagged may have filled since. */
final class FlowDocument {
    private static final int NUMBER = 1;
    private static final int TOPICS_WATCHED = 10;
    private static final int STEPS_REMEMBERED = 10_000;

    private final JsonDocument<Stored> document;

    private record Stored(SharedFlow flow, Remains remains) {}

    FlowDocument(KafkaCluster cluster, Runnable listener) {
        this.document = new JsonDocument<>(cluster.document(NUMBER), Stored.class);
        document.listen(listener);
    }

    @Nullable
    SharedFlow latest() {
        Stored stored = document.latest().value();
        return stored == null ? null : stored.flow();
    }

    Remains remains() {
        Stored stored = document.latest().value();
        return stored == null ? Remains.NONE : stored.remains();
    }

    boolean propose(@Nullable SharedFlow base, SharedFlow next, Remains added) {
        JsonDocument.Read<Stored> read = document.latest();
        Stored stored = read.value();
        if (!Objects.equals(base, stored == null ? null : stored.flow())) return false;
        Remains old = remains();
        var remains = new Remains(
                latestOf(old.unbalanced(), added.unbalanced(), TOPICS_WATCHED),
                latestOf(old.steps(), added.steps(), STEPS_REMEMBERED));
        return document.propose(read.version(), new Stored(next, remains));
    }

    /** The newest first. */
    private static List<String> latestOf(List<String> old, List<String> added, int limit) {
        return Stream.concat(added.stream(), old.stream())
                .distinct()
                .limit(limit)
                .toList();
    }
}
