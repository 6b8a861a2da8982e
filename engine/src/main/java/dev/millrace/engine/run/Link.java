package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Status;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.store.Store;
import dev.millrace.engine.store.StoredQueue;
import dev.millrace.flow.plan.ConnectionPlan;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A connection while it runs. */
public final class Link {
    final ConnectionPlan plan;
    final Node from;
    final Node to;
    final FlowQueue queue;
    final Meter meter;

    /** The order of its prioritizers; null for first in, first out. */
    final @Nullable Comparator<FlowFile> priority;

    /** Whether it leads upstream, closing a loop. */
    boolean backEdge;

    boolean inLoop;

    /** Why the next step threw on a FlowFile that is now penalized here. */
    volatile @Nullable String culprit;

    private boolean retired;

    Link(ConnectionPlan plan, Node from, Node to, Meter meter) {
        this.meter = meter;
        this.plan = plan;
        this.from = from;
        this.to = to;
        this.priority = Priorities.order(plan.prioritizers());
        Store store = from.facilities.store();
        this.queue = new FlowQueue(store, store.queue(plan.id()), priority);
    }

    public Meter meter() {
        return meter;
    }

    @Override
    public String toString() {
        String routes = plan.routes().stream().map(Route::name).sorted().collect(Collectors.joining(", "));
        return from.plan.path() + (routes.isEmpty() ? "" : " [" + routes + "]") + " -> " + to.plan.name();
    }

    /** The group that it is drawn in. */
    @Nullable
    LiveGroup owner() {
        return from.isExit() ? from.group.parent : from.group;
    }

    /** Whether it is inside a stateless group, where nothing rests. */
    boolean isStateless() {
        LiveGroup owner = owner();
        return owner != null && owner.scope != null && !to.isRootExit();
    }

    /** Whether data never goes through without resting. */
    boolean alwaysRests() {
        return backEdge
                || from.scope() != null
                || to.scope() != null
                || to.gate() != null
                || (to.step instanceof Processor processor && processor.needsLastingIds())
                || to.plan.scheduling().timing().isPaced()
                || to.facilities.isOn(EngineOptions.TestSwitch.UNOPTIMIZED);
    }

    /** Whether a run may carry data through it now. */
    boolean isClear() {
        return !alwaysRests()
                && !queue.hasBacklog()
                && to.isOpen()
                && to.suspects.get() == 0
                && to.backPressure() == null;
    }

    boolean isFull() {
        if (to.step instanceof Cluster.Sender sender && sender.isFull()) return true;
        return exertsPressure()
                && ((plan.maxCount() > 0 && queue.pressureCount() >= plan.maxCount())
                        || (plan.maxBytes() > 0 && queue.pressureBytes() >= plan.maxBytes()));
    }

    /** How many more FlowFiles may go down all of these connections. */
    static long room(List<Link> links) {
        long room = Long.MAX_VALUE;
        for (Link link : links) room = Math.min(room, link.isFull() ? 0 : link.room());
        return room;
    }

    /** How many more FlowFiles may come, if they would have to rest. */
    long room() {
        if (!exertsPressure() || plan.maxCount() == 0 || isStateless() || isClear()) return Long.MAX_VALUE;
        return Math.max(0, plan.maxCount() - queue.pressureCount());
    }

    @Nullable
    String trouble() {
        String ofStep = to.trouble;
        return ofStep != null ? ofStep : culprit;
    }

    /** Whether something here waits for the next step to get round to it, as opposed to a penalty or a bin. */
    boolean hasUntaken() {
        return queue.hasBacklog() && queue.pressureCount() > queue.penalizedCount();
    }

    boolean expires() {
        return !plan.expiry().isZero();
    }

    boolean isExpired(FlowFile file, long now) {
        return expires() && file.lineage().entryDate() + plan.expiry().toMillis() < now;
    }

    /** Removes the FlowFiles that match, from the head of the queue on, until a stretch has none. */
    synchronized long discard(Predicate<FlowFile> unwanted, Event.Kind kind) {
        return retired ? 0 : Queues.discard(to.facilities, queue, unwanted, kind, this::shrank);
    }

    /** Leaves the queue to the link that replaces this one. */
    synchronized void retire() {
        retired = true;
    }

    Status.Queue status() {
        StoredQueue stored = queue.stored;
        long count = stored.count();
        Link holder = count == 0 ? null : Hindrance.holder(to);
        return new Status.Queue(
                stored.id(),
                toString(),
                count,
                stored.bytes(),
                count == 0 ? null : obstacle(),
                meter.passed.get(),
                count == 0 ? null : queue.oldest(),
                holder == null ? null : holder.plan.id());
    }

    private @Nullable String obstacle() {
        String blockage = Hindrance.blockage(to);
        if (blockage != null) return blockage;
        String trouble = trouble();
        if (trouble != null) return to + " is failing: " + trouble.replaceFirst("\\.$", "");
        return queue.binnedCount() > 0 ? to + " waits for the rest of a bin" : null;
    }

    /** Offers everything again, but not what is in the middle of being discarded. */
    synchronized void rewind() {
        queue.rewind();
    }

    void grew() {
        Lane lane = to.lane();
        if (lane != null) lane.wake();
        wakeGates();
    }

    /** Wakes whoever this queue may have held back. */
    void shrank() {
        if (queue.count() == 0) culprit = null;
        LiveGroup scope = from.scope();
        for (Node node : scope == null ? List.of(from) : scope.nodes) {
            Lane lane = node.lane();
            if (lane != null) lane.wake();
        }
        wakeGates();
    }

    private void wakeGates() {
        for (LiveGroup group = owner(); group != null; group = group.parent) {
            if (group.gate != null) group.gate.wakePorts();
        }
    }

    /** Pressure from a step's own loop, or from a batch that cannot leave until it is whole, would never lift. */
    private boolean exertsPressure() {
        return from != to && !to.group.isBatchExit(to);
    }
}
