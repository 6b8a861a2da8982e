package dev.millrace.kafka;

import java.util.Map;
import java.util.function.DoubleSupplier;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/** Finds the counters through which Kafka's clients show what they do not report. */
final class ClientMetrics {
    private ClientMetrics() {}

    static DoubleSupplier find(Map<MetricName, ? extends Metric> metrics, String group, String name) {
        Metric found = metrics.values().stream()
                .filter(metric -> metric.metricName().group().equals(group)
                        && metric.metricName().name().equals(name))
                .findAny()
                .orElseThrow();
        return () -> (Double) found.metricValue();
    }
}
