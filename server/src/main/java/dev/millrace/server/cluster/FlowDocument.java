package dev.millrace.server.cluster;

import dev.millrace.cluster.KafkaCluster;
import dev.millrace.server.workspace.SharedFlow;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cluster's flow, with the topics that edits have left behind: a node that lagged may have put data into them since. */
final class FlowDocument {
    private static final int NUMBER = 1;
    private static final int TOPICS_WATCHED = 10;

    private final JsonDocument<Stored> document;

    /** @param unbalanced the latest connections that ceased to be balanced, oldest first */
    private record Stored(SharedFlow flow, List<String> unbalanced) {}

    FlowDocument(KafkaCluster cluster, Runnable listener) {
        this.document = new JsonDocument<>(cluster.document(NUMBER), Stored.class);
        document.listen(listener);
    }

    @Nullable SharedFlow latest() {
        Stored stored = document.latest().value();
        return stored == null ? null : stored.flow();
    }

    List<String> unbalanced() {
        Stored stored = document.latest().value();
        return stored == null ? List.of() : stored.unbalanced();
    }

    boolean propose(@Nullable SharedFlow base, SharedFlow next, Set<String> unbalanced) {
        JsonDocument.Read<Stored> read = document.latest();
        Stored stored = read.value();
        if (!Objects.equals(base, stored == null ? null : stored.flow())) return false;
        List<String> left = Stream.concat(unbalanced().stream().filter(id -> !unbalanced.contains(id)), unbalanced.stream()).toList();
        return document.propose(read.version(), new Stored(next, left.subList(Math.max(0, left.size() - TOPICS_WATCHED), left.size())));
    }
}
