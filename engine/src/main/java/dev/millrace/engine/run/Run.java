package dev.millrace.engine.run;

import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.engine.cluster.Term;
import dev.millrace.engine.provenance.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One batch on its way from its origin to its commit. */
final class Run {
    final Lane lane;
    final List<Intake> intakes = new ArrayList<>(1);

    /** Set once {@link #computeAhead} has returned. */
    boolean ready;

    private final List<Timetable.Firing> firings = new ArrayList<>(0);
    private final @Nullable Term term;
    private Walk walk;
    private @Nullable Throwable failure;
    private boolean hasTakenTurn;

    Run(Lane lane, List<? extends Intake> taken, Timetable.@Nullable Firing firing) {
        if (firing != null) firings.add(firing);
        this.lane = lane;
        this.term = lane.node.station.term;
        this.intakes.addAll(taken);
        this.walk = lane.newWalk();
    }

    /** The part that goes side by side with other runs. */
    void computeAhead() {
        attempt(() -> {
            for (Intake intake : intakes) intake.begin(walk);
            walk.ahead();
        });
    }

    /** The part that goes in order. Runs that are ready behind this one join it, so that they share its syncs. */
    void takeTurn() {
        attempt(() -> {
            if (term != null && !term.isHeld()) throw new OutageException("This node is no longer the primary");
            if (walk instanceof DurableWalk early && early.hasOvertaken()) {
                walk.books.close();
                walk = lane.newWalk();
                for (Intake intake : intakes) intake.begin(walk);
            } else if (lane.mergesRuns()) {
                for (Run next = lane.runs.nextIf(this::canAbsorb);
                        next != null;
                        next = lane.runs.nextIf(this::canAbsorb)) {
                    absorb(next);
                }
            }
            hasTakenTurn = true;
            walk.inTurn(this);
            leaveReturned();
        });
        if (failure != null && !Causes.isOutage(failure) && walk instanceof StatelessWalk && walk.origin != null) {
            turnAway(failure);
        }
        if (failure == null) walk.books.promise();
    }

    /** For a stateless run with bins to fill: waits for the lane's next run. Returns false if no more will come. */
    boolean absorbNext(long millis) throws IOException, InterruptedException {
        Host host = Host.of(lane.node);
        if (host != null && !host.mayTakeMore(intakes)) return false;
        Run next = lane.runs.awaitNext(millis);
        if (next == null) return !lane.runs.takeFlushRequest();
        absorb(next);
        if (next.failure == null) return true;
        walk.current = next.walk.current;
        if (next.failure instanceof RuntimeException unchecked) throw unchecked;
        throw new IOException(Causes.describe(next.failure), next.failure);
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    /** Whether it may have written to its group's transaction. */
    boolean hasTakenTurn() {
        return hasTakenTurn;
    }

    boolean hadEffect() {
        return walk instanceof DurableWalk durable ? durable.hadEffect() : ((StatelessWalk) walk).hadEffect();
    }

    /** Whether it left some of its input in the queue, where later runs must not overtake it. */
    boolean returnedInput() {
        return walk instanceof DurableWalk durable && durable.returned() > 0;
    }

    void addTo(Settlement settlement) {
        walk.books.addTo(settlement, term);
        firings.forEach(firing -> firing.addTo(settlement));
        for (Intake intake : intakes) {
            intake.consume(settlement.journal);
            intake.calls().forEach(call -> call.addStateTo(settlement));
        }
    }

    void committed() {
        Facilities facilities = lane.facilities;
        List<Call> calls = calls();
        calls.forEach(Call::committed);
        facilities.provenance().conclude(calls.stream().map(call -> call.trace).toList(), lane.node.id(), null);
        if (Advance.wasMade(walk, intakes)) facilities.progress.advanced();
        else facilities.progress.fruitless();
        walk.books.close();
        intakes.forEach(Intake::committed);
    }

    void rolledBack(Throwable cause) {
        discard(calls(), cause);
        firings.forEach(Timetable.Firing::rolledBack);
        intakes.forEach(Intake::rolledBack);
    }

    /** Names the step at fault, if it is not the run's origin. */
    String explain(Throwable cause) {
        Node culprit = cause.equals(failure) ? walk.current : null;
        return (culprit == null || culprit == lane.node ? "" : culprit + ": ") + Causes.describe(cause);
    }

    private void attempt(Deadline.Work work) {
        if (failure != null) return;
        try {
            work.run();
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            failure = e;
        }
    }

    private boolean canAbsorb(Run next) {
        return next.failure == null
                && walk instanceof DurableWalk durable
                && durable.canAbsorb((DurableWalk) next.walk);
    }

    private void absorb(Run next) {
        intakes.addAll(next.intakes);
        firings.addAll(next.firings);
        walk.absorb(next.walk);
    }

    private void leaveReturned() {
        int left = walk instanceof DurableWalk durable ? durable.returned() : 0;
        for (int i = intakes.size() - 1; left > 0; i--) left -= ((QueueIntake) intakes.get(i)).leave(left);
    }

    /** A failed stateless run need not hold up the queue that it came from. */
    private void turnAway(Throwable cause) {
        Host host = Host.of(lane.node);
        String reason = explain(cause);
        if (host == null) lane.node.context.report(Severity.ERROR, "A run was rolled back. " + reason);
        discard(walk.books.calls, cause);
        var replacement = (StatelessWalk) lane.newWalk();
        walk = replacement;
        failure = null;
        attempt(() -> {
            for (Intake intake : intakes) {
                if (host == null) replacement.turnAway((QueueIntake) intake, cause);
                else replacement.leave(host.takeBack((QueueIntake) intake, cause, reason));
            }
        });
    }

    private void discard(List<Call> calls, Throwable cause) {
        calls.forEach(Call::rolledBack);
        if (hasTakenTurn || cause.equals(failure)) {
            List<Trace> traces = calls.stream().map(call -> call.trace).toList();
            lane.facilities.provenance().conclude(traces, lane.node.id(), explain(cause));
        }
        walk.books.close();
    }

    private List<Call> calls() {
        var calls = new ArrayList<Call>();
        intakes.forEach(intake -> calls.addAll(intake.calls()));
        calls.addAll(walk.books.calls);
        return calls;
    }
}
