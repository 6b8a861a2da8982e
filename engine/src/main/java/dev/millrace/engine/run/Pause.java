package dev.millrace.engine.run;

import dev.millrace.engine.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Holds the lanes of some circuits still, with no run in hand, until it is closed. */
final class Pause implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final List<Circuit> circuits;
    private final List<Lane> lanes;

    Pause(List<Circuit> circuits) {
        this.circuits = circuits;
        this.lanes =
                circuits.stream().flatMap(circuit -> circuit.lanes().stream()).toList();
        lanes.forEach(lane -> lane.hold(true));
    }

    /** @throws RefusedException if a run takes too long to end */
    void await(ExecutorService workers) throws InterruptedException {
        Future<?> settled = workers.submit(() -> {
            for (Lane lane : lanes) lane.awaitSettled();
            return lanes;
        });
        try {
            settled.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            String busy = circuits.stream()
                    .flatMap(circuit -> circuit.nodes.stream())
                    .filter(node -> node.station.callers.count() > 0)
                    .map(Node::toString)
                    .findFirst()
                    .orElse("A step");
            throw new RefusedException(busy + " has not finished its work after " + PATIENCE.toSeconds()
                    + " seconds, so the flow around it cannot be changed. Stop or terminate it, and try again.");
        } finally {
            settled.cancel(true);
        }
    }

    @Override
    public void close() {
        lanes.forEach(lane -> lane.hold(false));
    }
}
