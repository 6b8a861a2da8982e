package dev.millrace.engine.run;

import dev.millrace.engine.provenance.Event;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;

/** Lets a flow on a stopped clock do all that it can without time passing. Unlike {@link IdleWatch}, it leaves bins open. */
public final class Standstill {
    private static final long RECHECK_MILLIS = 2;

    /** A look may make room for a lane that has just had its own. */
    private static final int CALM_ROUNDS = 2;

    private final Facilities facilities;
    private final Graph graph;
    private final long deadline;

    /** @param patience the real time that all waits together may take */
    public Standstill(Facilities facilities, Graph graph, Duration patience) {
        this.facilities = facilities;
        this.graph = graph;
        this.deadline = System.nanoTime() + patience.toNanos();
        facilities.progress.awaitingIdle = true;
    }

    /** Returns once nothing moves. */
    public void await() throws InterruptedException, TimeoutException {
        for (int calm = 0; calm < CALM_ROUNDS; ) {
            long before = launches();
            awaitAll(lane -> !lane.isBusy());
            long now = facilities.now();
            for (Link link : graph.links()) {
                if (link.expires()) link.discard(file -> link.isExpired(file, now), Event.Kind.EXPIRE);
            }
            graph.lanes().forEach(Lane::askToLook);
            awaitAll(Lane::hasLooked);
            calm = launches() == before ? calm + 1 : 0;
        }
    }

    /** How long it is until a penalty, a yield, a schedule or a bin's age lets waiting data move. */
    public Optional<Duration> untilNextTimer() {
        return graph.lanes().stream()
                .filter(lane -> !lane.node.isSource() && lane.hasWork() && lane.lastWait() != Signal.NEVER)
                .map(lane -> Duration.ofMillis(lane.lastWait()))
                .min(Comparator.naturalOrder());
    }

    /** Combines the open bins, upstream ones first, and returns once nothing moves. */
    public void flush() throws InterruptedException, TimeoutException {
        for (Optional<Lane> holder = holder(); holder.isPresent(); holder = holder()) {
            holder.get().flush();
            await();
        }
    }

    /** The steps whose stateless runs wait for more data to fill a bin. Such data is in no queue. */
    public List<String> fillingRuns() {
        return graph.lanes().stream()
                .filter(lane -> lane.runs.isFilling())
                .map(lane -> lane.node.plan.path())
                .toList();
    }

    private Optional<Lane> holder() {
        return graph.lanes().stream().filter(Lane::canFlush).findFirst();
    }

    private long launches() {
        return graph.lanes().stream().mapToLong(Lane::launches).sum();
    }

    private void awaitAll(Predicate<Lane> condition) throws InterruptedException, TimeoutException {
        if (facilities.fatal().isDone())
            throw new IllegalStateException(facilities.fatal().join());
        for (Lane lane : graph.lanes()) {
            while (true) {
                if (System.nanoTime() > deadline) throw new TimeoutException();
                if (condition.test(lane)) break;
                facilities.progress.changed.await(RECHECK_MILLIS);
            }
        }
    }
}
