package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Gatherer;
import dev.millrace.flow.plan.Recipe;

/** Which instance of its step a node has: that of the node before an edit, or a new one after a stop. */
record Renewal(Node node) {
    /** Takes over the step of the node that it will replace. */
    void succeed(Node earlier) {
        node.step = earlier.step;
    }

    @SuppressWarnings("ReferenceEquality") // Steps that are records may be equal, and yet be started apart.
    boolean succeeds(Node earlier) {
        return node.step == earlier.step;
    }

    /** A gatherer holds nothing open, and its lane keeps hold of it. */
    boolean isRenewable() {
        return node.station.started && node.plan.recipe() != null && !(node.step instanceof Gatherer);
    }

    void renewStep() {
        Recipe recipe = node.plan.recipe();
        if (recipe != null) node.step = recipe.make();
    }

    void closeSourceLane() throws InterruptedException {
        if (!(node.lane() instanceof SourceLane<?> source)) return;
        source.beginClosing();
        source.awaitClosed();
    }

    /** Puts a new instance in the place of its closed step. */
    void renew() {
        if (node.step instanceof Gatherer) return;
        renewStep();
        if (!(node.lane() instanceof SourceLane<?> spent)) return;
        spent.beginClosing();
        node.install();
        requireNonNull(node.lane()).open();
    }

    /** Whether its step must not go on: it was terminated, or is a source that could not go back. */
    boolean isSpent() {
        return node.station.terminated || (node.lane() instanceof SourceLane<?> source && source.runs.halt() != null);
    }
}
