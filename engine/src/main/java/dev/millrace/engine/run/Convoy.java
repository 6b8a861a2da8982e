package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Gatherer;
import dev.millrace.api.Transaction;
import dev.millrace.engine.store.DataFolderException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs of one lane that were ready together. They take their turns in order and share one commit: one sync of the
 * journal, and in an exactly-once group one transaction.
 */
final class Convoy {
    /** A commit takes several round trips. While more data is on its way, a transaction stays open this long. */
    private static final long OPEN_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final long began = System.nanoTime();
    private final Lane lane;
    private final @Nullable Transaction transaction;
    private final boolean fillsBins;
    private final List<Run> runs = new ArrayList<>();

    Convoy(Lane lane) {
        this.lane = lane;
        LiveGroup scope = lane.node.scope();
        this.transaction = scope == null ? null : scope.transaction;
        this.fillsBins = scope != null && scope.nodes.stream().anyMatch(node -> node.step instanceof Gatherer);
    }

    /** Takes the run and those ready behind it to their commit or their rollback. Returns how many there were. */
    int complete(Run first) {
        for (Run run = first; run != null; run = isClosedBy(run) ? null : next()) {
            runs.add(run);
            if (lane.runs.halt() != null) break;
            run.takeTurn();
        }
        Run last = runs.getLast();
        Throwable failure = last.failure();
        int sound = failure == null ? runs.size() : transaction != null && last.hasTakenTurn() ? 0 : runs.size() - 1;
        if (lane.runs.halt() != null) rollBack(runs, requireNonNull(lane.runs.halt()));
        else if (commit(runs.subList(0, sound)) && failure != null) rollBack(runs.subList(sound, runs.size()), failure);
        return runs.size();
    }

    private @Nullable Run next() {
        return transaction == null ? lane.runs.next() : lane.runs.nextBefore(began + OPEN_NANOS);
    }

    /**
     * An effect is committed at once, so that a crash repeats no more than one batch of it. Nor does a finished run wait
     * while the next fills its bins.
     */
    private boolean isClosedBy(Run run) {
        return run.failure() != null || run.returnedInput() || fillsBins || (transaction == null && run.hadEffect());
    }

    private boolean commit(List<Run> sound) {
        if (sound.isEmpty()) return true;
        try {
            var settlement = new Settlement();
            sound.forEach(run -> run.addTo(settlement));
            // The journal goes first: if the transaction then fails, what left the group repeats, but is not lost.
            settlement.complete(lane.facilities.store());
            if (transaction != null) transaction.commit(SourceLane.polls(sound));
        } catch (IOException | RuntimeException | Error e) {
            if (e instanceof DataFolderException) lane.facilities.fatal().complete(e);
            rollBack(runs, e);
            return false;
        }
        if (sound.getLast().returnedInput()) lane.runs.halt(new Attempt.Held());
        sound.forEach(Run::committed);
        lane.succeeded();
        return true;
    }

    private void rollBack(List<Run> failed, Throwable cause) {
        if (transaction != null && failed.stream().anyMatch(Run::hasTakenTurn)) transaction.abort();
        if (lane.runs.halt() == null) lane.failed(cause, failed.getLast().explain(cause));
        failed.forEach(run -> run.rolledBack(cause));
    }
}
