package dev.millrace.server.provenance;

import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Passage;
import dev.millrace.engine.provenance.ProvenanceIndex;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.server.watch.Recorded;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What replaying an event would do in today's flow.
 *
 * @param flowFile what would be queued
 * @param into empty if it is refused
 */
record Replay(
        Passage.State flowFile,
        List<ConnectionPlan> into,
        @Nullable String refusal) {
    /** Bounds the way back to where a FlowFile entered a stateless group, in which it may have looped. */
    private static final int MAX_STEPS_BACK = 200;

    static Replay of(Passage passage, FlowPaths paths, ProvenanceIndex index) throws IOException {
        Event event = passage.event();
        if (event.flowFile() == null) return refused(passage, "This event is not about one FlowFile.");
        if (event.rollback() != null)
            return refused(passage, "This run was rolled back, so its data is still with its source or in its queue.");
        if (event.kind() == Event.Kind.REPLAY
                || paths.connection(event.componentId()).isPresent()) {
            List<ConnectionPlan> queue =
                    paths.connection(event.componentId()).stream().toList();
            return checked(passage, passage.after(), queue, paths);
        }
        Passage at = passage;
        for (int back = 0; back < MAX_STEPS_BACK; back++) {
            Event arrival = at.arrival();
            if (arrival == null || at.before() == null) return ofOutput(at, paths);
            List<ConnectionPlan> way = paths.between(arrival, at.event().componentId());
            // Nothing waits inside a stateless group, so its run is repeated from where the data came in.
            List<ConnectionPlan> last = way.reversed().stream()
                    .filter(each -> !paths.isStateless(each))
                    .limit(1)
                    .toList();
            if (way.isEmpty() || !last.isEmpty()) return checked(at, at.before(), last, paths);
            at = index.passage(arrival.id())
                    .orElseThrow(() -> Recorded.missing(arrival.id().toString()));
        }
        return refused(passage, "The FlowFile went through too many steps of a stateless group to be followed back.");
    }

    /** A source or a merge had no one input, so what it made is sent on again. */
    private static Replay ofOutput(Passage passage, FlowPaths paths) {
        Event departure = passage.departure();
        List<ConnectionPlan> onward = departure == null ? List.of() : paths.leaving(departure);
        return checked(passage, passage.after(), onward, paths);
    }

    private static Replay checked(Passage passage, Passage.State flowFile, List<ConnectionPlan> into, FlowPaths paths) {
        if (!passage.complete())
            return refused(
                    passage, "The FlowFile's first events are no longer kept, so some of its attributes are unknown.");
        if (into.isEmpty()) return refused(passage, "The flow has no connection for it any more.");
        if (into.stream().anyMatch(paths::isStateless)) {
            return refused(
                    passage,
                    "Nothing can wait inside a stateless group, and this FlowFile was made there. Download its"
                            + " content and send it to the group's source again.");
        }
        return flowFile.content() == null ? refused(passage, Recorded.NOT_KEPT) : new Replay(flowFile, into, null);
    }

    private static Replay refused(Passage passage, String reason) {
        return new Replay(passage.after(), List.of(), reason);
    }
}
