package dev.millrace.engine.run;

import dev.millrace.engine.store.Store;
import dev.millrace.flow.plan.GroupPlan;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lets one FlowFile or one batch at a time into a group and, for Batch Output, lets it out only when all is done. */
final class Gate {
    private final LiveGroup group;
    private final Store store;
    private @Nullable Node admitting;
    private long allowance;
    private int entering;
    private @Nullable Map<String, String> batchAttributes;

    Gate(LiveGroup group, Store store) {
        this.group = group;
        this.store = store;
    }

    synchronized boolean holds(Node port) {
        if (port.isExit()) return isAdmitting() || !isEmpty(link -> !group.isBatchExit(link.to));
        return admitting != port && (isAdmitting() || !isEmpty(link -> true));
    }

    /** How many FlowFiles the port may take now. If any, it must then call {@link #took}, even for none. */
    synchronized long allowance(Node port, long waiting) {
        if (holds(port)) return 0;
        if (port.isExit()) return waiting;
        if (admitting == null && waiting > 0) {
            admitting = port;
            allowance = group.plan.admission() == GroupPlan.Admission.ONE_FLOWFILE ? 1 : waiting;
            batchAttributes = null;
        }
        if (admitting != port) return 0;
        entering++;
        return allowance;
    }

    /** Unless it took none, the port must call {@link #runEnded} later. */
    synchronized void took(Node port, int count) {
        if (port.isExit()) return;
        if (count == 0) entering--;
        allowance -= count;
        if (count > 0 && allowance > 0) return;
        admitting = null;
        // The batch is in: it may have left a group that is ready to let it out, or to take the next.
        wakePortsBut(port);
    }

    synchronized void runEnded(Node port) {
        if (!port.isExit()) entering--;
        else if (isEmpty(link -> true)) batchAttributes = null;
        wakePorts();
    }

    /** Counted when the first FlowFile of a batch leaves. */
    synchronized Map<String, String> batchAttributes() {
        if (batchAttributes == null) {
            batchAttributes = group.batchAttributes(port ->
                    port.inputs.stream().mapToLong(link -> link.queue.count()).sum());
        }
        return batchAttributes;
    }

    void wakePorts() {
        wakePortsBut(null);
    }

    private void wakePortsBut(@Nullable Node busy) {
        for (Node node : group.nodes) {
            Lane lane = node.lane();
            if (lane != null && node != busy && node.gate() == this) lane.wake();
        }
    }

    private boolean isAdmitting() {
        return admitting != null || entering > 0;
    }

    private boolean isEmpty(Predicate<Link> counted) {
        return store.consistently(() -> group.links.stream().filter(counted).allMatch(link -> link.queue.count() == 0));
    }
}
