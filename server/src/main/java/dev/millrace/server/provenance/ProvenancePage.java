package dev.millrace.server.provenance;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param events newest first
 * @param next the {@code ?before=} that gives the next page; null if there is none
 * @param gaps the latest places in the searched time where events are missing
 */
public record ProvenancePage(
        List<ProvenanceEvent> events, @Nullable String next, List<ProvenanceGap> gaps) {
    public record ProvenanceGap(Instant time, String reason) {}
}
