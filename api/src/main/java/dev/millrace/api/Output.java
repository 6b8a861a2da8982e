package dev.millrace.api;

import java.time.Duration;
import java.util.Map;

/**
 * What one call of a step produces. Nothing takes effect if the call throws. Every input must be sent, failed, dropped
 * or kept; provenance, clones and statistics follow from that. Use it from the calling thread only.
 */
public interface Output extends Contents {
    /** The attribute in which {@link #fail} puts the place and cause. */
    String FAILURE_REASON = "failure.reason";

    /** A new FlowFile: a source's, or in a {@link Gatherer} the one that joins the bin. */
    FlowFile create(Content content);

    /** Sends a FlowFile on. Sending the same one again sends a clone. */
    void send(Route route, FlowFile file);

    /** Sends a FlowFile that the next step may not take until this step's Penalty Duration has passed. */
    void sendPenalized(Route route, FlowFile file);

    /**
     * Sends an input to a route for bad data, with the reason in {@link #FAILURE_REASON} and in a bulletin. The engine
     * names the step, the file and the route; the reason says where in the data, what was found and what to do.
     */
    void fail(Route route, FlowFile file, String reason);

    /** As {@link #fail}, and penalized: for a cause that may pass. */
    void failPenalized(Route route, FlowFile file, String reason);

    default void fail(FlowFile file, String reason) {
        fail(Route.FAILURE, file, reason);
    }

    /** Ends an input's life here. */
    void drop(FlowFile file);

    /** Leaves an input in its queue, to be offered again after the delay. Others may overtake it. */
    void keep(FlowFile file, Duration delay);

    /**
     * Ends a call that has met an outage halfway, so that its effects need not be repeated. The inputs that have been
     * dealt with, which must be the first ones, count. The rest wait in order, as if a call with them had thrown this.
     */
    void leaveRest(OutageException outage);

    /** Whether what is sent to the route goes anywhere, as opposed to being auto-terminated. */
    boolean isConnected(Route route);

    /** Asks not to be called again until the step's Yield Duration has passed. */
    void backOff();

    /** Asks not to be called again for this long, or until {@link Context#wake}. */
    void backOff(Duration time);

    /** How many FlowFiles the route took, when the call began, before one of its queues would be full. */
    long room(Route route);

    /**
     * Does something once what became of the input is safe, such as deleting the file that it was read from. A crash
     * may leave it undone. If it throws, that is reported and nothing else follows.
     */
    void afterCommit(FlowFile input, Runnable action);

    /** Undoes something outside if the call is thrown away or its run is rolled back; but not after a crash. */
    void afterRollback(Runnable action);

    /** Notes for provenance that the FlowFile's data came from outside. The address must hold no secret. */
    void received(FlowFile file, String address);

    /** Notes for provenance that the FlowFile's data went outside. The address must hold no secret. */
    void delivered(FlowFile file, String address);

    /** Adds to a named counter, once the run commits. */
    void count(String counter, long delta);

    /** The step's state, to read and change. Changes commit with the run. Not for {@link Purity#PURE} steps. */
    Map<String, String> state();
}
