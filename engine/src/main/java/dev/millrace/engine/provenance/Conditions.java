package dev.millrace.engine.provenance;

import dev.millrace.api.FlowFileId;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query's conditions other than an attribute's, which an event meets or fails by itself. */
final class Conditions {
    private final LogView log;
    private final Query query;
    private final Set<Event.Kind> kinds = EnumSet.allOf(Event.Kind.class);
    private final @Nullable FlowFileId flowFile;

    Conditions(LogView log, Query query, @Nullable FlowFileId flowFile) {
        this.log = log;
        this.query = query;
        this.flowFile = flowFile;
        if (!query.kinds().isEmpty()) kinds.retainAll(query.kinds());
    }

    /** False if no event of the block can meet them. */
    boolean mayBeMetIn(Block block) {
        String component = query.componentId();
        return query.overlaps(block.earliest(), block.latest())
                && isOnPage(block.firstId())
                && kinds.stream().anyMatch(block::has)
                && (flowFile == null || block.mayName(flowFile))
                && (component == null || log.mayHold(block, Keys.ofComponent(component)));
    }

    /** Those that all events of one call meet or fail together. */
    boolean areMetByCall(String componentId, long time) {
        return query.overlaps(time, time) && (query.componentId() == null || componentId.equals(query.componentId()));
    }

    /** The others. */
    boolean areMetBy(EventCursor event) {
        return kinds.contains(event.kind)
                && (flowFile == null || flowFile.equals(event.flowFile))
                && isOnPage(event.id());
    }

    /** All of them, for a rollback or a gap. */
    boolean areMetBy(Event notice) {
        return flowFile == null
                && kinds.contains(notice.kind())
                && isOnPage(notice.id())
                && areMetByCall(notice.componentId(), notice.time().toEpochMilli());
    }

    private boolean isOnPage(EventId id) {
        return query.before() == null || id.compareTo(query.before()) < 0;
    }
}
