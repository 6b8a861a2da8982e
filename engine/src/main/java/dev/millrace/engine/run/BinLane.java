package dev.millrace.engine.run;

import dev.millrace.api.Gatherer;
import dev.millrace.engine.store.Commit;
import dev.millrace.engine.store.Rested;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Sorts a gatherer's queues into bins, and starts a run for those that close. Members stay in their queues until that
 * run commits, so a restart or a failure only has to sort them again.
 */
final class BinLane extends Lane {
    private final Bins bins;
    private boolean firing;
    private volatile boolean flushable;

    /** Closed bins. */
    private record Combination(List<Bins.Bin> bins) implements Intake {
        @Override
        public void begin(Walk walk) throws IOException {
            for (Bins.Bin bin : bins) walk.accept(Attempt.orHeld(walk.combine(bin)));
        }

        @Override
        public void consume(Commit commit) {
            for (Bins.Bin bin : bins)
                bin.origins.forEach((link, members) -> commit.consume(link.queue.stored, members));
        }

        @Override
        public void committed() {
            for (Bins.Bin bin : bins) {
                bin.origins.forEach((link, members) -> {
                    link.queue.binned(-members.size(), -members.totalBytes());
                    link.shrank();
                });
                bin.members.close();
            }
        }

        @Override
        public void rolledBack() {
            bins.forEach(bin -> bin.members.close());
        }
    }

    BinLane(Node node, Gatherer gatherer) {
        super(node);
        this.bins = new Bins(gatherer);
    }

    @Override
    long advance() {
        if (runs.resume() != null || (!isActive() && runs.isSettled())) dissolve();
        long wait = untilReady();
        if (wait > 0) return wait;
        long now = facilities.now();
        if (bins.closed().isEmpty()) {
            boolean more = sort(now);
            if (!more) {
                bins.closeEnough(now);
                if (runs.takeFlushRequest()) bins.flush(false, now);
            }
            bins.closeAged(now);
            flushable = bins.canFlush();
            firing |= more || !bins.closed().isEmpty();
            if (bins.closed().isEmpty()) return more ? 0 : rest(now);
        }
        launchClosed();
        return 0;
    }

    @Override
    boolean canFlush() {
        return flushable && node.isRunning() && node.backPressure() == null;
    }

    @Override
    void wrapUp() {
        bins.clear();
    }

    /** Puts the next FlowFiles of each queue into bins, and says whether there were any. */
    private boolean sort(long now) {
        boolean any = false;
        for (Link link : node.inputs) {
            List<Rested> entries = QueueLane.take(link, QueueLane.MAX_COUNT, now);
            if (entries.isEmpty()) continue;
            any = true;
            try {
                for (Rested entry : entries) {
                    Bins.Bin bin = bins.add(link, entry.file(), entry.position(), entry.size(), now);
                    if (entry.attempts() > 0) bin.attempts.put(entry.file().id(), entry.attempts());
                }
            } catch (RuntimeException e) {
                runs.halt(e);
                throw e;
            }
            link.queue.binned(
                    entries.size(), entries.stream().mapToLong(Rested::size).sum());
            link.shrank();
        }
        return any;
    }

    /** Ends a firing, which takes all that is waiting. */
    private long rest(long now) {
        fired(firing);
        firing = false;
        long due = bins.nextDue();
        return Math.min(QueueLane.untilAvailable(node), due == Signal.NEVER ? due : Math.max(1, due - now));
    }

    private void launchClosed() {
        var batch = new ArrayList<Bins.Bin>();
        for (int members = 0; members < QueueLane.MAX_COUNT && !bins.closed().isEmpty(); ) {
            batch.add(bins.closed().remove());
            members += batch.getLast().members.size();
        }
        launchWithinFiring(new Combination(batch), batch.size());
    }

    private void dissolve() {
        bins.clear();
        flushable = false;
        node.inputs.forEach(Link::rewind);
    }
}
