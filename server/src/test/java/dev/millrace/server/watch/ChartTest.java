package dev.millrace.server.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChartTest {
    @Test
    void keepsTheLatestIntervalsAndLeavesOutWhatWasAllZeros() {
        var chart = new Chart(Duration.ofSeconds(15), 3, reading(0, 0));
        for (int second = 1; second <= 20; second++) chart.offer(reading(second, second * second));
        StatisticsHistory history = chart.history(id -> true);
        assertThat(history.intervalSeconds()).isEqualTo(5);
        assertThat(history.queues()).containsOnlyKeys("busy");
        assertThat(history.queues().get("busy").count()).containsExactly(10.0, 15.0, 20.0);
        assertThat(history.queues().get("busy").rate()).containsExactly(15.0, 25.0, 35.0);
    }

    private static Reading reading(int second, int passed) {
        var queues = Map.of(
                "busy", new Status.Queue("busy", "", second, 0, null, passed, null, null),
                "idle", new Status.Queue("idle", "", 0, 0, null, 7, null, null));
        return new Reading(
                Instant.ofEpochSecond(second), second * 1_000_000_000L, null, Map.of(), queues, Map.of(), Map.of());
    }
}
