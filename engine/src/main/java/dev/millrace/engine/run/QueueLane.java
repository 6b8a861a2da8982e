package dev.millrace.engine.run;

import dev.millrace.api.Purity;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.store.Rested;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Starts runs from a step's queues, taking from each in turn. */
final class QueueLane extends Lane {
    static final int MAX_COUNT = 4096;
    static final long MAX_BYTES = 4 << 20;

    private int turn;

    QueueLane(Node node) {
        super(node);
    }

    /** Takes what is available. What has expired is dropped. */
    static List<Rested> take(Link link, long limit, long now) {
        List<Rested> entries = link.queue.take(limit, MAX_BYTES, now);
        while (link.expires() && entries.stream().anyMatch(entry -> link.isExpired(entry.file(), now))) {
            link.queue.giveBack(entries);
            link.discard(file -> link.isExpired(file, now), Event.Kind.EXPIRE);
            entries = link.queue.take(limit, MAX_BYTES, now);
        }
        return entries;
    }

    static long untilAvailable(Node node) {
        long next = node.inputs.stream()
                .mapToLong(link -> link.queue.nextAvailable())
                .min()
                .orElseThrow();
        return next == Signal.NEVER ? next : Math.max(1, next - node.facilities.now());
    }

    @Override
    long advance() throws IOException {
        runs.resume();
        long wait = untilReady();
        if (wait > 0) return wait;
        wait = takeInput();
        return wait == 0 ? 0 : Math.min(wait, Alarm.ringIfDue(this));
    }

    private long takeInput() {
        if (firesOnce() && node.inputs.stream().anyMatch(link -> link.from.role.isReceiver() && link.from.isBusy()))
            return SourceLane.PAUSE_MILLIS;
        long limit = isPaced() || node.scope() != null ? 1 : Math.min(MAX_COUNT, node.runLimit());
        limit = Math.clamp(node.room(), 1, limit);
        Gate gate = node.gate();
        if (gate == null) return launchNext(limit, pacer.attributes()) > 0 ? 0 : untilAvailable(node);
        long allowance = gate.allowance(
                node, node.inputs.stream().mapToLong(link -> link.queue.count()).sum());
        if (allowance == 0) return Signal.NEVER;
        int count = 0;
        try {
            count = launchNext(Math.min(limit, allowance), node.isExit() ? gate.batchAttributes() : Map.of());
        } finally {
            gate.took(node, count);
        }
        return count > 0 ? 0 : untilAvailable(node);
    }

    @Override
    boolean hasWork() {
        return super.hasWork()
                || Alarm.of(node).isPresent()
                || node.inputs.stream().anyMatch(link -> link.from.role.isReceiver());
    }

    /** A balanced connection says in this way that it has room again. */
    @Override
    void nudge() {
        super.nudge();
        if (node.step instanceof Cluster.Sender) node.inputs.forEach(Link::shrank);
    }

    /** A step that is not pure gains nothing from more than the next batch being ready. */
    @Override
    int maxRuns() {
        return node.purity == Purity.PURE ? MAX_RUNS : 2;
    }

    private int launchNext(long limit, Map<String, String> addedAttributes) {
        for (int tried = 0; tried < node.inputs.size(); tried++) {
            Link link = node.inputs.get(turn);
            turn = (turn + 1) % node.inputs.size();
            List<Rested> entries = link.isStateless() ? List.of() : take(link, limit, facilities.now());
            if (!entries.isEmpty()) {
                launch(List.of(new QueueIntake(link, entries, addedAttributes)), entries.size());
                fired(true);
                return entries.size();
            }
        }
        fired(false);
        return 0;
    }
}
