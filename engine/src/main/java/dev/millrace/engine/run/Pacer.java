package dev.millrace.engine.run;

import dev.millrace.api.Severity;
import dev.millrace.flow.schedule.Timing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds one lane to its step's schedules and overlap policy. For the lane's driver. */
final class Pacer {
    private static final long OVERLAP_RECHECK_MILLIS = 50;

    private final Node node;
    private final RunOrder runs;
    private final Timing timing;
    private Timetable.@Nullable Firing due;

    Pacer(Node node, RunOrder runs) {
        this.node = node;
        this.runs = runs;
        this.timing = node.plan.scheduling().timing();
    }

    /** The milliseconds until the lane may fire: 0 for now, {@link Signal#NEVER} if no schedule ever will. */
    long untilDue() {
        if (!timing.isPaced()) return 0;
        Timetable timetable = node.station.timetable;
        due = timetable.due();
        if (due == null && !timing.schedules().isEmpty()) {
            long next = timetable.nextDue();
            return next == Signal.NEVER ? next : Math.max(1, next - node.facilities.now());
        }
        if (timing.overlap() == Timing.Overlap.ALLOW || !hasDataOnItsWay()) return 0;
        if (timing.overlap() == Timing.Overlap.SKIP && due != null && !node.facilities.progress.awaitingIdle) {
            node.context.report(Severity.WARN, "A firing was skipped, since earlier data is still on its way.");
            end(true);
        }
        due = null;
        return OVERLAP_RECHECK_MILLIS;
    }

    Map<String, String> attributes() {
        return due == null ? Map.of() : due.attributes();
    }

    /** Hands the firing that is due, if there is one, to the run that will commit it. */
    Timetable.@Nullable Firing takeUp() {
        Timetable.Firing firing = due;
        due = null;
        if (firing != null) firing.takeUp();
        return firing;
    }

    /** Ends a firing that no run has taken up. An interval that found nothing stays due, so the next FlowFile need not wait. */
    void end(boolean foundWork) {
        if (due != null && !foundWork && !due.followsClock()) due = null;
        Timetable.Firing firing = takeUp();
        if (firing == null) return;
        var settlement = new Settlement();
        firing.addTo(settlement);
        settlement.complete(node.facilities.store());
    }

    /** What a later step has in hand is still in its queue, so the queues tell all. */
    private boolean hasDataOnItsWay() {
        if (!runs.isSettled()) return true;
        return node.facilities
                .store()
                .consistently(() -> node.downstream().stream().anyMatch(this::holdsData));
    }

    /** Leaves out the dead ends where people park failures, and the step's own input. */
    private boolean holdsData(Link link) {
        return link.to != node && !link.to.isDeadEnd() && link.queue.count() > 0;
    }
}
