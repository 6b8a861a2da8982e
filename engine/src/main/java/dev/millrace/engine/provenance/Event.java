package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one step did with one FlowFile.
 *
 * @param parents what it was split, cloned or joined from
 * @param detail the route that it took, or for data that came in or went out the address
 * @param changes the attributes that the step set, with null for those that it removed
 * @param content null if it did not change here, or was not kept
 * @param rollback why the run was rolled back, if it was; such a run leaves only its deliveries and this cause
 */
public record Event(
        EventId id,
        Instant time,
        String componentId,
        Kind kind,
        @Nullable FlowFileId flowFile,
        List<FlowFileId> parents,
        String detail,
        Map<String, @Nullable String> changes,
        boolean contentChanged,
        @Nullable Bytes content,
        @Nullable String rollback) {

    public enum Kind {
        /** Sent on by a route. */
        ROUTE,
        /** Sent to an auto-terminated route, dropped or emptied from a queue. */
        DROP,
        EXPIRE,
        RECEIVE,
        SEND,
        /** Made from the members of a bin. */
        JOIN,
        /** Queued anew from an earlier event, by hand. */
        REPLAY,
        /** A run was rolled back. */
        ROLLBACK,
        /** Events are missing here; the detail says why. */
        GAP
    }

    static Event gap(EventId id, Instant time, String reason) {
        return new Event(id, time, "", Kind.GAP, null, List.of(), reason, Map.of(), false, null, null);
    }

    static Event damage(Path file, int from, Instant time) {
        return gap(
                new EventId(ProvenanceLog.number(file), from, 0),
                time,
                "The file " + file.getFileName() + " cannot be read from byte " + from);
    }

    /** The log stores a kind as its position here. */
    static final List<Kind> STORED_KINDS =
            List.of(Kind.ROUTE, Kind.DROP, Kind.EXPIRE, Kind.RECEIVE, Kind.SEND, Kind.JOIN, Kind.REPLAY);
}
