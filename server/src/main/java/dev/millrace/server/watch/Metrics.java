package dev.millrace.server.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Step;
import dev.millrace.engine.Status;
import dev.millrace.server.http.Download;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** A reading in Prometheus's text format. Rates are for Prometheus to work out from the totals. */
final class Metrics {
    private final Reading reading;
    private final Map<String, StringBuilder> families = new LinkedHashMap<>();

    Metrics(Reading reading) {
        this.reading = reading;
    }

    Download download() {
        reading.steps().values().forEach(this::add);
        reading.queues().values().forEach(this::add);
        reading.counters()
                .forEach((name, value) -> put(
                        "counter", "The counters of the flow, which can also go down.", label("name", name), value));
        put("flow_revision", "Grows with every edit.", "", reading.flow().revision());
        put(
                "flow_errors",
                "The errors that keep parts of the flow from running.",
                "",
                reading.flow().review().errors().size());
        Runtime jvm = Runtime.getRuntime();
        put("heap_used_bytes", "The heap in use, garbage included.", "", jvm.totalMemory() - jvm.freeMemory());
        put("heap_max_bytes", "The most that the heap may grow to.", "", jvm.maxMemory());
        return Download.of(
                "",
                "text/plain; version=0.0.4; charset=utf-8",
                String.join("", families.values()).getBytes(UTF_8));
    }

    private void add(Status.Step step) {
        String of = String.join(",", label("id", step.id()), label("path", step.path()), label("type", step.type()));
        put("step_running", "1 if the step is running.", of, step.running() ? 1 : 0);
        put("step_failing", "1 if the step cannot start, or its last call failed.", of, step.trouble() == null ? 0 : 1);
        put("step_active_calls", "Calls that have not returned.", of, step.activeCalls());
        put("step_in_total", "FlowFiles taken.", of, step.taken());
        put("step_failed_total", "FlowFiles routed as bad data.", of, step.failed());
        put("step_in_bytes_total", "Bytes taken.", of, step.bytesIn());
        put("step_out_bytes_total", "Bytes sent on.", of, step.bytesOut());
        put("step_busy_seconds_total", "Time in the step's calls.", of, seconds(step.busy()));
        // Every relationship from the start, or Prometheus would miss the first failure as an increase.
        var sent = new TreeMap<>(step.sent());
        Step component = reading.flow().review().steps().get(step.id());
        if (component != null) component.routes().forEach(route -> sent.putIfAbsent(route.name(), 0L));
        sent.forEach((route, count) ->
                put("step_out_total", "FlowFiles sent.", of + "," + label("relationship", route), count));
        Reading.lags(step)
                .forEach((partition, lag) ->
                        put("step_lag", "Messages yet to be consumed.", of + "," + label("partition", partition), lag));
        step.gauges()
                .forEach((name, value) ->
                        put("step_gauge", "A step's own figures.", of + "," + label("name", name), value));
    }

    private void add(Status.Queue queue) {
        String of = label("id", queue.id()) + "," + label("name", queue.name());
        Instant oldest = queue.oldest();
        put("queue_flowfiles", "FlowFiles that wait.", of, queue.count());
        put("queue_bytes", "Bytes that wait.", of, queue.bytes());
        put("queue_fill_ratio", "The share of the nearer back pressure threshold.", of, reading.fill(queue));
        put(
                "queue_oldest_age_seconds",
                "How long the FlowFile at the head has waited.",
                of,
                oldest == null ? 0 : seconds(Duration.between(oldest, reading.time())));
        put("queue_passed_total", "FlowFiles that have entered, whether or not they waited.", of, queue.passed());
    }

    private void put(String shortName, String help, String labels, Number value) {
        String name = "millrace_" + shortName;
        families.computeIfAbsent(
                        name,
                        first -> new StringBuilder("# HELP %s %s\n# TYPE %1$s %s\n"
                                .formatted(name, help, name.endsWith("_total") ? "counter" : "gauge")))
                .append(name)
                .append(labels.isEmpty() ? " " : "{" + labels + "} ")
                .append(value)
                .append('\n');
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }

    private static double seconds(Duration time) {
        return Math.max(0, time.toMillis()) / 1000.0;
    }
}
