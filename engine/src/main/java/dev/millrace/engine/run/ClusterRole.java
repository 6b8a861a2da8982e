package dev.millrace.engine.run;

import dev.millrace.api.Source;
import dev.millrace.engine.cluster.Term;
import dev.millrace.flow.plan.NodePlan;

/** What a cluster makes of a source: one for the primary alone, or the receiving end of a balanced connection. */
record ClusterRole(Node node) {
    boolean needsPrimary() {
        return node.facilities.options.cluster() != null
                && node.isSource()
                && (node.plan.scheduling().primaryOnly() || ((Source<?>) node.step).primaryOnly());
    }

    boolean isReceiver() {
        return node.step instanceof Source && node.plan.type().equals(NodePlan.BALANCING);
    }

    /** The primary takes only while its term is sure, and a balanced connection gives only what can be worked on now. */
    boolean mayTake() {
        Term term = node.station.term;
        if (term != null) return term.isHeld();
        if (!isReceiver()) return true;
        Node next = node.outputs.getFirst().to;
        return next.isOpen() && next.backPressure() == null && !holdsUnworkedShare();
    }

    boolean holdsUnworkedShare() {
        return isReceiver() && node.outputs.getFirst().hasUntaken();
    }

    /** For a receiver: the most FlowFiles that one run can carry to the end without leaving some to rest. */
    int shareLimit() {
        Node next = node.outputs.getFirst().to;
        if (!next.isRunning()
                || next.plan.scheduling().timing().isPaced()
                || next.scope() != null
                || next.gate() != null) return 1;
        long limit = QueueLane.MAX_COUNT;
        for (Link link : node.downstream()) limit = Math.min(limit, link.to.runLimit());
        return (int) limit;
    }
}
