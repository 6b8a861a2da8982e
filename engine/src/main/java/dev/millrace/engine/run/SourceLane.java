package dev.millrace.engine.run;

import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.flow.plan.NodePlan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Polls a source, and tells it what became of each poll. All on the driver's thread. */
final class SourceLane<P> extends Lane {
    static final long PAUSE_MILLIS = 200;
    private static final long FIRST_IDLE_MILLIS = 2;
    private static final long MAX_IDLE_MILLIS = 250;
    private static final long RUN_ONCE_NANOS = TimeUnit.SECONDS.toNanos(15);
    private static final long NOT_DRY = -1;

    /** What is read further ahead than this only waits, while the collector copies it from place to place. */
    private static final long BYTES_AHEAD = Facilities.CORES * (16L << 20);

    private static final int SHARING_POLLS = 128;
    private static final long SHARING_BYTES = 256 << 10;
    private static final long SHARING_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Source<P> source;
    private final Queue<P> committed = new ConcurrentLinkedQueue<>();
    private final Queue<P> rolledBack = new ConcurrentLinkedQueue<>();
    private final List<P> unwound = new ArrayList<>();
    private final AtomicLong nudges = new AtomicLong();
    private long idleMillis = FIRST_IDLE_MILLIS;
    private long calledAt;
    private long lastBytes;
    private long triesOnceSince;

    /** What {@link #stirrings} was when the source was last found dry. */
    private volatile long dryAt = NOT_DRY;

    /** One poll. */
    private record Polled<P>(
            SourceLane<P> lane, Call call, @Nullable P taken) implements Intake {
        @Override
        public void begin(Walk walk) {
            walk.borrow(call);
        }

        @Override
        public List<Call> calls() {
            return List.of(call);
        }

        @Override
        public void committed() {
            end();
            if (taken != null) lane.committed.add(taken);
        }

        @Override
        public void rolledBack() {
            end();
            lane.dryAt = NOT_DRY;
            if (taken != null) lane.rolledBack.add(taken);
        }

        private void end() {
            call.close();
            Gate gate = lane.node.gate();
            if (gate != null) gate.runEnded(lane.node);
        }
    }

    SourceLane(Node node, Source<P> source) {
        super(node);
        this.source = source;
    }

    /** What the runs' polls took, in order. */
    static List<?> polls(List<Run> runs) {
        return runs.stream()
                .flatMap(run -> run.intakes.stream())
                .map(intake -> ((Polled<?>) intake).taken())
                .filter(Objects::nonNull)
                .toList();
    }

    /**
     * Whether it has nothing more. One that polls freely must have looked since the last commit, which may have written
     * where it reads.
     */
    boolean isDry() {
        if (node.isRunning() && node.station.timetable.owesFiring()) return false;
        return dryAt != NOT_DRY && (isPaced() || dryAt == stirrings());
    }

    /** Cuts its idle wait short, if only the flow's last commit keeps it from counting as dry. */
    void lookAgain() {
        if (dryAt != NOT_DRY) wake();
    }

    void settle() {
        try {
            runs.awaitSettled();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        report();
    }

    void abandon(String reason) {
        if (runs.halt() == null) runs.halt(new OutageException(reason));
        settle();
    }

    @Override
    long advance() throws IOException {
        // What has only reached this node's queue stays the cluster's too, in case the node is lost.
        if (!node.role.holdsUnworkedShare() || runs.halt() != null) report();
        long wait = untilReady();
        if (wait == 0 && !facilities.folder.hasRoom()) {
            throw new IOException("The disk of the data folder " + facilities.folder.path()
                    + " is nearly full. The source is paused until there is room.");
        }
        Gate gate = node.gate();
        if (wait == 0 && (gate == null || gate.allowance(node, 1) > 0)) return poll();
        if (node.station.hasPolled && System.nanoTime() - calledAt >= TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS)) {
            calledAt = System.nanoTime();
            source.pause();
        }
        return wait == 0 ? PAUSE_MILLIS : Math.min(wait, PAUSE_MILLIS);
    }

    @Override
    void nudge() {
        nudges.incrementAndGet();
        super.nudge();
    }

    @Override
    synchronized boolean hasLooked() {
        return super.hasLooked() || (source.waitsInPoll() && isDry());
    }

    @Override
    void wrapUp() {
        report();
    }

    @Override
    Thread.Builder driverThread() {
        return Thread.ofPlatform().daemon();
    }

    @Override
    boolean hasWork() {
        return true;
    }

    @Override
    boolean callerWaits() {
        return source.callerWaits();
    }

    @Override
    int maxRuns() {
        return Math.clamp(BYTES_AHEAD / Math.max(1, lastBytes), Facilities.CORES + 1, MAX_RUNS);
    }

    /** What is fed to a port goes through one by one, so that the result does not depend on timing. */
    @Override
    boolean mergesRuns() {
        return node.plan.kind() == NodePlan.Kind.PROCESSOR;
    }

    private long poll() throws IOException {
        long before = stirrings();
        var polls = new ArrayList<Polled<P>>(1);
        boolean dry;
        try {
            long began = System.nanoTime();
            boolean more = pollInto(polls);
            while (more && takesAlong(polls, began)) more = pollInto(polls);
            dry = (polls.isEmpty() || isPaced()) && source.isDry();
        } finally {
            calledAt = System.nanoTime();
            admit(polls.size());
            if (!polls.isEmpty()) launchPolls(polls);
        }
        boolean empty = polls.isEmpty();
        dryAt = dry && runs.halt() == null ? before : NOT_DRY;
        if (!keepsTryingOnce(dry || polls.stream().anyMatch(polled -> polled.call.hasSent()))) fired(true);
        idleMillis = empty ? Math.min(2 * idleMillis, MAX_IDLE_MILLIS) : FIRST_IDLE_MILLIS;
        facilities.progress.changed.raise();
        return empty && !source.waitsInPoll() ? idleMillis : 0;
    }

    /** Returns false if the source had nothing. */
    private boolean pollInto(List<Polled<P>> polls) throws IOException {
        var call = new Call(node, null, List.of(), Map.of());
        boolean gave = false;
        try {
            node.station.hasPolled = true;
            call.firingAttributes = pacer.attributes();
            P taken = node.station.callers.run(() -> source.poll(call));
            call.complete();
            if (!isCautious()) node.trouble = null;
            gave = taken != null || !call.isEmpty();
            if (gave) polls.add(new Polled<>(this, call, taken));
            return gave;
        } finally {
            if (!gave) call.close();
        }
    }

    /** Small polls of a source that has more at hand share a run, and so its syncs, unless each firing counts. */
    private boolean takesAlong(List<Polled<P>> polls, long began) {
        boolean free = mergesRuns() && !isPaced() && !isCautious() && node.scope() == null && node.gate() == null;
        if (!free || source.waitsInPoll() || source.callerWaits() || source.isDry() || node.isYielding()) return false;
        return polls.size() < SHARING_POLLS
                && System.nanoTime() - began < SHARING_NANOS
                && bytesOf(polls) < SHARING_BYTES
                && sizeOf(polls) < node.room() / MAX_RUNS / 2;
    }

    private void launchPolls(List<Polled<P>> polls) {
        dryAt = NOT_DRY;
        lastBytes = bytesOf(polls);
        launch(polls, sizeOf(polls));
    }

    private long bytesOf(List<Polled<P>> polls) {
        long bytes = 0;
        for (Polled<P> polled : polls) bytes += polled.call.bytesOut;
        return bytes;
    }

    private int sizeOf(List<Polled<P>> polls) {
        int size = 0;
        for (Polled<P> polled : polls) {
            for (Parcel parcel : polled.call.parcels()) size += parcel.size();
        }
        return size;
    }

    /** Run Once waits a while for a source that has data but must first connect. */
    private boolean keepsTryingOnce(boolean done) {
        if (triesOnceSince == 0) triesOnceSince = System.nanoTime();
        boolean keepsTrying = firesOnce() && !done && System.nanoTime() - triesOnceSince < RUN_ONCE_NANOS;
        if (!keepsTrying) triesOnceSince = 0;
        return keepsTrying;
    }

    /** Counts what may have given the source more data. */
    private long stirrings() {
        return facilities.progress.commits() + nudges.get();
    }

    private void admit(int count) {
        Gate gate = node.gate();
        if (gate != null) gate.took(node, count);
    }

    /** Acknowledges what has committed, and after a halt rewinds the rest. */
    private void report() {
        Throwable cause = runs.resume();
        List<P> safe = drain(committed);
        try {
            if (!safe.isEmpty()) source.acknowledge(safe);
        } catch (IOException | RuntimeException e) {
            node.context.report(
                    Severity.WARN,
                    "Data is safe but could not be acknowledged, so it may come again. " + Causes.describe(e));
        }
        if (cause == null) return;
        unwound.addAll(drain(rolledBack));
        try {
            if (!unwound.isEmpty()) source.rewind(List.copyOf(unwound), cause);
            if (!unwound.isEmpty() && source.pacesRetries()) node.yieldFor(Duration.ZERO);
            unwound.clear();
        } catch (IOException | RuntimeException e) {
            // Polling on from here would skip the data, so the halt stands until the rewind works.
            runs.halt(cause);
            node.failed(e, "The source cannot go back yet, and takes nothing until it can.");
        }
    }

    private static <T> List<T> drain(Queue<T> queue) {
        var drained = new ArrayList<T>();
        for (T next = queue.poll(); next != null; next = queue.poll()) drained.add(next);
        return drained;
    }
}
