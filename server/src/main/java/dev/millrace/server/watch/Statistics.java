package dev.millrace.server.watch;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The running flow at one moment. On the stream, the first event is complete, and most later ones hold only the steps,
 * queues and counters that changed and the bulletins that are new. Nothing is sent while nothing changes.
 *
 * @param revision of the flow: when it changes, someone has edited it
 * @param complete whether this replaces all earlier statistics, or is to be merged into them
 * @param steps by id: processors, ports and funnels
 * @param queues by the id of their connection; orphans too
 * @param bulletins oldest first; in a complete event, the latest 100 of the last five minutes
 * @param missing in a cluster, the nodes that did not answer, so that their share is lacking; null on a server on its own
 */
public record Statistics(
        Instant time,
        long revision,
        boolean complete,
        Map<String, StepStatistics> steps,
        Map<String, QueueStatistics> queues,
        Map<String, Long> counters,
        List<BulletinView> bulletins,
        @Nullable List<String> missing) {}
