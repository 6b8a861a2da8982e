package dev.millrace.cli;

import dev.millrace.api.setting.DataSize;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** An engine's status in words: as rates while it runs, and as totals at the end. */
final class StatusTable {
    private static final int LIVE_STEPS = 14;
    private static final int LIVE_QUEUES = 6;

    private final Engine engine;
    private Map<String, Long> before = Map.of();
    private long beforeAt = System.nanoTime();

    StatusTable(Engine engine) {
        this.engine = engine;
    }

    /** The busiest steps and the longest queues, to fit a screen. */
    String live() {
        Status status = engine.status();
        double seconds = (System.nanoTime() - beforeAt) / 1e9;
        beforeAt = System.nanoTime();
        List<Status.Step> steps =
                status.steps().stream().filter(Status.Step::isProcessor).toList();
        Set<Status.Step> busiest = steps.stream()
                .sorted(Comparator.comparingLong(this::growth).reversed())
                .limit(LIVE_STEPS)
                .collect(Collectors.toSet());
        var table = new Table("lrrrl").row("Step", "Sent/s", "Sent", "Failed", "");
        for (Status.Step step : steps) {
            if (!busiest.contains(step)) continue;
            String rate = Table.number(Math.round(growth(step) / seconds));
            table.row(step.path(), rate, Table.number(total(step)), Table.number(step.failed()), list(step.gauges()));
        }
        before = steps.stream().collect(Collectors.toMap(Status.Step::id, StatusTable::total));
        return table + queues(status, LIVE_QUEUES);
    }

    String summary(Duration elapsed) {
        Status status = engine.status();
        var table = new Table("lrl").row("Step", "In", "Out");
        for (Status.Step step : status.steps()) {
            if (step.isProcessor() || step.sent().isEmpty())
                table.row(step.path(), Table.number(step.taken()), list(step.sent()));
        }
        String counters = status.counters().isEmpty() ? "" : "\n\nCounters: " + list(status.counters());
        return table + queues(status, Integer.MAX_VALUE) + counters + "\n\nRan for "
                + Math.round(elapsed.toMillis() / 100.0) / 10.0 + " s.";
    }

    private static String queues(Status status, int limit) {
        List<Status.Queue> waiting = status.queues().stream()
                .filter(queue -> queue.count() > 0)
                .sorted(Comparator.comparingLong(Status.Queue::count).reversed())
                .limit(limit)
                .toList();
        var table = new Table("lrrl").row("Queue", "Waiting", "Size", "");
        for (Status.Queue queue : waiting) {
            String size = new DataSize(queue.bytes()).toString();
            String obstacle = Objects.requireNonNullElse(queue.obstacle(), "")
                    .lines()
                    .findFirst()
                    .orElse("");
            table.row(queue.name(), Table.number(queue.count()), size, obstacle);
        }
        return waiting.isEmpty() ? "" : "\n\n" + table;
    }

    private long growth(Status.Step step) {
        return total(step) - before.getOrDefault(step.id(), 0L);
    }

    private static long total(Status.Step step) {
        return step.sent().values().stream().mapToLong(Long::longValue).sum();
    }

    private static String list(Map<String, Long> figures) {
        var parts = new ArrayList<String>();
        figures.forEach((name, value) -> parts.add(name + " " + Table.number(value)));
        return String.join(", ", parts);
    }
}
