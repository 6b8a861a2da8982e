package dev.millrace.engine.run;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Says why a step takes no data. */
final class Hindrance {
    private Hindrance() {}

    /** Why it takes no input, where that will not change by itself. */
    static @Nullable String blockage(Node node) {
        if (!node.plan.enabled()) return node + " is disabled";
        if (!node.plan.valid()) return node + " is not valid";
        if (node.isDeadEnd())
            return node + " leads nowhere" + (node.isRootExit() ? "; --dump DIR writes out what reaches it" : "");
        if (!node.isRunning()) return node + " is stopped";
        Link full = node.backPressure();
        if (full != null) return "the queue " + full + " is full";
        Gate gate = node.gate();
        return gate != null && gate.holds(node) ? "the group " + node.group.plan.path() + " has a batch in hand" : null;
    }

    /** The queue that must move before it can: a full one, or one with the batch that its group has in hand. */
    static @Nullable Link holder(Node node) {
        if (!node.isRunning()) return null;
        Link full = node.backPressure();
        Gate gate = node.gate();
        if (full != null || gate == null || !gate.holds(node)) return full;
        return node.group.links.stream()
                .filter(link -> link.queue.count() > 0 && !node.inputs.contains(link))
                .min(Comparator.comparing(link -> node.group.isBatchExit(link.to)))
                .orElse(null);
    }
}
