package dev.millrace.engine.run;

import dev.millrace.engine.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Waits for a flow to have nothing more to do, and tells finished from stuck. */
public final class IdleWatch {
    private static final long RECHECK_MILLIS = 50;

    private final Progress progress;
    private final Facilities facilities;
    private final Graph graph;
    private final Duration patience;

    /** From least to most reason to wait. */
    private enum Outlook {
        /** Nothing more will happen. */
        QUIET,
        /** Something keeps trying, and may never succeed. */
        DOUBTFUL,
        WORKING;

        Outlook or(Outlook other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    public IdleWatch(Facilities facilities, Graph graph, Duration patience) {
        this.facilities = facilities;
        this.progress = facilities.progress;
        this.graph = graph;
        this.patience = patience;
    }

    /** Returns what is stuck; nothing if all is done. */
    public List<String> await() throws InterruptedException {
        progress.awaitingIdle = true;
        try {
            return watch();
        } finally {
            progress.awaitingIdle = false;
        }
    }

    private List<String> watch() throws InterruptedException {
        while (!facilities.fatal().isDone()) {
            long commits = progress.commits();
            // Twice, since data may move from where the first look has not yet been to where it has.
            Outlook outlook = look();
            if (outlook != Outlook.WORKING) outlook = outlook.or(look());
            if (outlook != Outlook.WORKING && commits == progress.commits() && isOver(outlook)) return stuck();
            progress.changed.await(RECHECK_MILLIS);
        }
        return List.of(Causes.describe(facilities.fatal().join()));
    }

    private boolean isOver(Outlook outlook) {
        if (outlook == Outlook.DOUBTFUL) {
            boolean firstTry =
                    !progress.failedSinceAdvance() && graph.lanes().stream().anyMatch(Lane::isBusy);
            if (firstTry || progress.sinceAdvance().compareTo(patience) < 0) return false;
        }
        // Upstream bins go first, since they may fill those below.
        Optional<Lane> holder = graph.lanes().stream().filter(Lane::canFlush).findFirst();
        holder.ifPresent(Lane::flush);
        return holder.isEmpty();
    }

    private Outlook look() {
        Outlook outlook = Outlook.QUIET;
        for (Link link : graph.links()) outlook = outlook.or(look(link));
        for (Lane lane : graph.lanes()) {
            if (lane.isBusy()) outlook = outlook.or(isDoubtful(lane.node) ? Outlook.DOUBTFUL : Outlook.WORKING);
        }
        if (outlook == Outlook.WORKING) return outlook;
        for (Lane lane : graph.lanes()) {
            if (lane instanceof SourceLane<?> source && Hindrance.blockage(lane.node) == null && !source.isDry()) {
                outlook = outlook.or(lane.node.trouble != null ? Outlook.DOUBTFUL : Outlook.WORKING);
                source.lookAgain();
            }
        }
        return outlook;
    }

    private static Outlook look(Link link) {
        if (link.queue.count() <= link.queue.binnedCount()
                || link.isStateless()
                || Hindrance.blockage(link.to) != null) {
            return Outlook.QUIET;
        }
        return link.inLoop || link.trouble() != null ? Outlook.DOUBTFUL : Outlook.WORKING;
    }

    private static boolean isDoubtful(Node node) {
        return node.trouble != null || node.inputs.stream().anyMatch(link -> link.inLoop || link.culprit != null);
    }

    private List<String> stuck() {
        var stuck = new ArrayList<String>();
        for (Status.Queue queue : graph.status().queues()) {
            if (queue.count() == 0) continue;
            String why = queue.obstacle() != null ? queue.obstacle() : "they go round a loop without progress";
            stuck.add(queue.count() + (queue.count() == 1 ? " FlowFile waits in " : " FlowFiles wait in ")
                    + queue.name() + ": " + why + ".");
        }
        for (Lane lane : graph.lanes()) {
            String trouble = lane.node.trouble;
            if (lane instanceof SourceLane<?> source && !source.isDry() && trouble != null) {
                stuck.add(lane.node + " cannot go on. " + trouble);
            }
        }
        return stuck;
    }
}
