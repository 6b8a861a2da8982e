package dev.millrace.engine.provenance;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to search for. An event must meet every condition that is given.
 *
 * @param attribute one that the FlowFile has when the event's step is done with it, whichever step set it
 * @param flowFile a uuid
 * @param kinds empty for all
 * @param from the earliest time, included
 * @param to the latest time, included
 * @param before only events that come before this one
 */
public record Query(
        @Nullable Attribute attribute,
        @Nullable String componentId,
        @Nullable String flowFile,
        Set<Event.Kind> kinds,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable EventId before,
        int limit) {

    public record Attribute(String name, String value) {}

    /** The newest events of any kind. */
    public static Query latest(int limit) {
        return new Query(null, null, null, Set.of(), null, null, null, limit);
    }

    public Query withAttribute(String name, String value) {
        return new Query(new Attribute(name, value), componentId, flowFile, kinds, from, to, before, limit);
    }

    public Query withComponent(String id) {
        return new Query(attribute, id, flowFile, kinds, from, to, before, limit);
    }

    public Query withFlowFile(String uuid) {
        return new Query(attribute, componentId, uuid, kinds, from, to, before, limit);
    }

    public Query withKinds(Event.Kind... wanted) {
        return new Query(attribute, componentId, flowFile, Set.of(wanted), from, to, before, limit);
    }

    public Query before(EventId id) {
        return new Query(attribute, componentId, flowFile, kinds, from, to, id, limit);
    }

    /** Whether some of the time between these two, in milliseconds since 1970, is searched. */
    boolean overlaps(long earliest, long latest) {
        return (from == null || !from.isAfter(Instant.ofEpochMilli(latest)))
                && (to == null || !to.isBefore(Instant.ofEpochMilli(earliest)));
    }
}
