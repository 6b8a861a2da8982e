package dev.millrace.engine.run;

import dev.millrace.api.OutageException;
import dev.millrace.engine.cluster.Term;
import dev.millrace.flow.schedule.Schedule;
import dev.millrace.flow.schedule.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When a step's schedules are next due. Each has a mark, up to which its firings are dealt with. A firing's mark commits
 * with its run, so a firing that is rolled back or lost in a crash takes place again.
 */
final class Timetable {
    static final String SCHEDULE = "schedule";
    static final String SCHEDULE_TIME = "schedule.time";

    /** Shorter intervals start anew after a restart, which spares them a sync for each firing. */
    private static final Duration SHORTEST_STORED = Duration.ofSeconds(10);

    private static final Duration FAILOVER = Duration.ofMinutes(5);

    private final Facilities facilities;
    private final NodeState marks;
    private final Map<Schedule, Due> dues = new HashMap<>();

    /** Those that have fired in this process. In a flow that is run until idle, each of a source's fires once, whatever the time. */
    private final Set<String> fired = new HashSet<>();

    private volatile Timing timing = Timing.FREE;
    private boolean isTrigger;
    private volatile boolean isShared;
    private long runningSince = Signal.NEVER;
    private volatile long lastFiring;

    private record Due(Schedule schedule, @Nullable String mark, long time) {}

    /** A firing that is due. It counts only once it has been taken up. */
    final class Firing {
        private final Schedule schedule;
        private final long time;
        private final @Nullable Long before;
        private final NodeState.Edit mark = marks.edit();

        private Firing(Schedule schedule, long time) {
            this.schedule = schedule;
            this.time = time;
            this.before = markOf(schedule, marks.get(schedule.name()));
        }

        boolean followsClock() {
            return schedule.followsClock();
        }

        /** What it puts on its FlowFiles. A plain Run Schedule adds nothing, as in NiFi. */
        Map<String, String> attributes() {
            if (schedule.name().isEmpty() && timing.missed() == Timing.Missed.SKIP) return Map.of();
            String when = Instant.ofEpochMilli(time).toString();
            return schedule.name().isEmpty()
                    ? Map.of(SCHEDULE_TIME, when)
                    : Map.of(SCHEDULE, schedule.name(), SCHEDULE_TIME, when);
        }

        void takeUp() {
            synchronized (Timetable.this) {
                // Firings that are late for any reason make one, unless each is wanted.
                boolean eachCounts =
                        followsClock() && (timing.missed() == Timing.Missed.FIRE_ALL || wasInFailover(time));
                mark.put(schedule.name(), mark(schedule, eachCounts ? time : facilities.now()));
                mark.publish();
                fired.add(schedule.name());
            }
        }

        void addTo(Settlement settlement) {
            boolean isRare = followsClock()
                    ? timing.missed() != Timing.Missed.SKIP || isShared
                    : schedule.interval().compareTo(SHORTEST_STORED) >= 0;
            if (isRare) mark.addTo(settlement);
        }

        void rolledBack() {
            synchronized (Timetable.this) {
                // Runs roll back oldest first, and it is the oldest that must take place again.
                Long current = markOf(schedule, marks.get(schedule.name()));
                if (current == null || (before != null && before >= current)) return;
                NodeState.Edit undo = marks.edit();
                if (before == null) undo.remove(schedule.name());
                else undo.put(schedule.name(), mark(schedule, before));
                undo.publish();
            }
        }
    }

    Timetable(Facilities facilities, String stepId) {
        this.facilities = facilities;
        this.marks = new NodeState(facilities.store(), stepId + "#schedule");
    }

    /** Takes the timing of a step that runs from now on. */
    synchronized void follow(Timing next, boolean ofSource) {
        isTrigger = ofSource;
        if (next.equals(timing) && runningSince != Signal.NEVER) return;
        timing = next;
        runningSince = facilities.now();
        dues.clear();
        if (timing.missed() == Timing.Missed.SKIP && !isShared) return;
        // Without a mark, even the very first firing could be missed unnoticed.
        NodeState.Edit edit = marks.edit();
        for (Schedule schedule : timing.schedules()) {
            if (schedule.followsClock() && markOf(schedule, edit.get(schedule.name())) == null)
                edit.put(schedule.name(), mark(schedule, runningSince));
        }
        commit(edit);
    }

    synchronized void rehome(@Nullable Term home) {
        marks.rehome(home);
        isShared = home != null;
        runningSince = Signal.NEVER;
    }

    /** For a step that someone has stopped: it misses nothing, and an interval begins again with a firing. */
    synchronized void reset() {
        runningSince = Signal.NEVER;
        NodeState.Edit edit = marks.edit();
        edit.clear();
        commit(edit);
    }

    /** In milliseconds since 1970: 0 if the step has no schedule, {@link Signal#NEVER} if none will fire again. */
    synchronized long nextDue() {
        Due next = next();
        return next == null ? 0 : next.time();
    }

    /** Whether a schedule has yet to have its one firing before the flow counts as idle. */
    synchronized boolean owesFiring() {
        return timing.schedules().stream().anyMatch(schedule -> !fired.contains(schedule.name()));
    }

    /** The firing that is due now, if one is. */
    synchronized @Nullable Firing due() {
        Due next = next();
        long now = facilities.now();
        return next == null || next.time() > now
                ? null
                : new Firing(next.schedule(), next.time() == 0 ? now : next.time());
    }

    void noteFiring() {
        lastFiring = facilities.now();
    }

    @Nullable
    Instant lastFiring() {
        return lastFiring == 0 ? null : Instant.ofEpochMilli(lastFiring);
    }

    @Nullable
    Instant nextFiring() {
        long due = nextDue();
        return due == 0 || due == Signal.NEVER ? null : Instant.ofEpochMilli(Math.max(due, facilities.now()));
    }

    private @Nullable Due next() {
        if (timing.schedules().isEmpty() || runningSince == Signal.NEVER) return null;
        Due first = null;
        for (Schedule schedule : timing.schedules()) {
            Due due = dueOf(schedule);
            if (first == null || due.time() < first.time()) first = due;
        }
        return first;
    }

    private Due dueOf(Schedule schedule) {
        if (isTrigger && facilities.progress.awaitingIdle && !fired.contains(schedule.name()))
            return new Due(schedule, null, 0);
        String mark = marks.get(schedule.name());
        Due due = dues.get(schedule);
        if (due == null || !Objects.equals(due.mark(), mark)) {
            due = new Due(schedule, mark, millis(firstAfter(schedule, markOf(schedule, mark))));
            dues.put(schedule, due);
        }
        long now = facilities.now();
        boolean lateIntoExclusion =
                due.time() < now && !schedule.followsClock() && schedule.excludes(Instant.ofEpochMilli(now));
        return lateIntoExclusion ? new Due(schedule, mark, millis(schedule.first(Instant.ofEpochMilli(now)))) : due;
    }

    private @Nullable Instant firstAfter(Schedule schedule, @Nullable Long mark) {
        boolean skipsMissed = schedule.followsClock() && timing.missed() == Timing.Missed.SKIP;
        if (mark == null) return schedule.first(Instant.ofEpochMilli(runningSince));
        long skippedUntil = runningSince - (isShared ? FAILOVER.toMillis() : 0);
        return schedule.next(Instant.ofEpochMilli(skipsMissed ? Math.max(mark, skippedUntil) : mark));
    }

    /** A change of primary is no downtime: whatever the policy, what fell due in the middle of it fires. */
    private boolean wasInFailover(long time) {
        return isShared && time <= runningSince && time > runningSince - FAILOVER.toMillis();
    }

    private static void commit(NodeState.Edit edit) {
        try {
            edit.commit();
        } catch (OutageException theOldMarksStand) {
            edit.rollBack();
        }
    }

    private static long millis(@Nullable Instant time) {
        return time == null ? Signal.NEVER : time.toEpochMilli();
    }

    /** It names its schedule, so that one that has been rewritten does not catch up on times that it never had. */
    private static String mark(Schedule schedule, long time) {
        return schedule + " @" + time;
    }

    private static @Nullable Long markOf(Schedule schedule, @Nullable String mark) {
        String prefix = schedule + " @";
        return mark != null && mark.startsWith(prefix) ? Long.valueOf(mark.substring(prefix.length())) : null;
    }
}
