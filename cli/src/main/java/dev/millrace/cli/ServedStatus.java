package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Severity;
import dev.millrace.api.setting.DataSize;
import dev.millrace.server.flow.ElementKind;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.flow.ProblemView;
import dev.millrace.server.watch.QueueStatistics;
import dev.millrace.server.watch.Statistics;
import dev.millrace.server.watch.StepStatistics;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A served flow's statistics in words. */
record ServedStatus(ServedFlow flow, Statistics statistics) {
    private static final int TOP_STEPS = 14;
    private static final int TOP_QUEUES = 6;

    static Statistics ask(ApiClient server) throws IOException, InterruptedException {
        return server.get("/api/statistics", Statistics.class);
    }

    /** Every step in the flow's order, and every queue that holds something. */
    String whole() {
        return heading() + steps(steps()) + queues(Integer.MAX_VALUE);
    }

    /** The busiest steps and the longest queues, to fit a screen. */
    String top() {
        Comparator<ElementView> byWork = Comparator.comparingDouble((ElementView step) -> of(step).load())
                .thenComparingDouble(step -> of(step).outRate());
        return heading()
                + steps(steps().stream()
                        .sorted(byWork.reversed())
                        .limit(TOP_STEPS)
                        .toList())
                + queues(TOP_QUEUES);
    }

    private List<ElementView> steps() {
        return flow.all(ElementKind.PROCESSOR).stream()
                .filter(step -> statistics.steps().containsKey(step.id()))
                .toList();
    }

    private String heading() {
        long running = steps().stream().filter(step -> of(step).running()).count();
        return flow.label(flow.view().rootId()) + ", revision " + flow.view().revision() + ": " + running + " of "
                + steps().size() + " steps running.";
    }

    private String steps(List<ElementView> steps) {
        var table = new Table("llrrrrrl").row("Step", "State", "In", "Out", "Out/s", "Failed", "Cores", "");
        for (ElementView step : steps) {
            StepStatistics work = of(step);
            table.row(
                    flow.label(step.id()),
                    state(step),
                    Table.number(work.in()),
                    Table.number(work.out()),
                    Table.number(Math.round(work.outRate())),
                    Table.number(work.failed()),
                    String.format(Locale.ROOT, "%.2f", work.load()),
                    firstLine(note(step)));
        }
        return steps.isEmpty() ? "" : "\n\n" + table;
    }

    private String queues(int limit) {
        List<Map.Entry<String, QueueStatistics>> waiting = statistics.queues().entrySet().stream()
                .filter(queue -> queue.getValue().count() > 0)
                .sorted(Comparator.comparingLong(queue -> -queue.getValue().count()))
                .limit(limit)
                .toList();
        var table = new Table("lrrl").row("Queue", "Waiting", "Size", "");
        for (Map.Entry<String, QueueStatistics> entry : waiting) {
            QueueStatistics queue = entry.getValue();
            table.row(
                    flow.label(entry.getKey()),
                    Table.number(queue.count()),
                    new DataSize(queue.bytes()).toString(),
                    firstLine(queue.obstacle()));
        }
        return waiting.isEmpty() ? "" : "\n\n" + table;
    }

    private String state(ElementView step) {
        if (!step.enabled()) return "disabled";
        if (error(step).isPresent()) return "invalid";
        if (!of(step).running()) return "stopped";
        return of(step).trouble() == null ? "running" : "failing";
    }

    private @Nullable String note(ElementView step) {
        StepStatistics work = of(step);
        if (work.trouble() != null) return work.trouble();
        if (work.lag() != null) return "lag " + Table.number(work.lag());
        return error(step)
                .orElse(
                        work.nextFiring() == null
                                ? null
                                : "next at " + work.nextFiring().truncatedTo(ChronoUnit.SECONDS));
    }

    private StepStatistics of(ElementView step) {
        return requireNonNull(statistics.steps().get(step.id()));
    }

    private static Optional<String> error(ElementView step) {
        return step.problems().stream()
                .filter(problem -> problem.severity() == Severity.ERROR)
                .map(ProblemView::message)
                .findFirst();
    }

    private static String firstLine(@Nullable String text) {
        return text == null ? "" : text.lines().findFirst().orElse("");
    }
}
