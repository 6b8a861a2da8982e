package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Route;
import dev.millrace.flow.plan.Scheduling;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Within one call, the inputs that took a retried route and so are to be tried again. */
final class Retries {
    private static final int MAX_DOUBLINGS = 30;

    private final Node node;
    private final Scheduling.Retry policy;
    private final Map<FlowFileId, Integer> attempts;
    private final Map<FlowFileId, FlowFile> claimed = new LinkedHashMap<>();

    Retries(Node node, Map<FlowFileId, Integer> attempts) {
        this.node = node;
        this.policy = node.plan.scheduling().retry();
        this.attempts = policy.yields() ? node.yieldingRetries : attempts;
    }

    int soFar(FlowFile input) {
        return attempts.getOrDefault(input.id(), 0);
    }

    boolean claims(Route route, FlowFile input) {
        if (policy.routes().isEmpty() || !policy.routes().contains(route) || soFar(input) >= policy.attempts()) {
            return false;
        }
        claimed.put(input.id(), input);
        return true;
    }

    boolean isAny() {
        return !claimed.isEmpty();
    }

    boolean covers(FlowFile output) {
        return claimed.containsKey(output.id())
                || claimed.containsKey(output.lineage().parent());
    }

    /** Gives each claimed input with the number of its coming retry. */
    void forEach(BiConsumer<FlowFile, Integer> action) {
        claimed.values().forEach(input -> action.accept(input, soFar(input) + 1));
    }

    /** Where the whole step waits between retries: makes it wait if an input was claimed, and says whether one was. */
    boolean holdsTheStep(List<FlowFile> inputs) {
        if (!policy.yields() || policy.routes().isEmpty()) return false;
        if (claimed.isEmpty()) inputs.forEach(input -> attempts.remove(input.id()));
        claimed.keySet().forEach(id -> node.yieldFor(waitBefore(attempts.merge(id, 1, Integer::sum))));
        return isAny();
    }

    Duration waitBefore(int retry) {
        Scheduling scheduling = node.plan.scheduling();
        Duration first = policy.yields() ? scheduling.yieldTime() : scheduling.penalty();
        Duration doubled = first.multipliedBy(1L << Math.min(retry - 1, MAX_DOUBLINGS));
        return doubled.compareTo(policy.maxWait()) < 0 ? doubled : policy.maxWait();
    }
}
