package dev.millrace.bench.components;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** @param sent how many FlowFiles took each route that any took */
record Result(Duration time, Map<String, Long> sent) {
    static final Result NOTHING = new Result(Duration.ZERO, Map.of());

    Result {
        sent = new TreeMap<>(sent);
        sent.values().removeIf(count -> count == 0);
    }

    /** Whether something was sent, and nothing failed. */
    boolean didTheWork() {
        return !sent.isEmpty() && sent.keySet().stream().noneMatch("failure"::equalsIgnoreCase);
    }

    double millis() {
        return time.toNanos() / 1e6;
    }
}
