package dev.millrace.server.watch;

import dev.millrace.engine.Status;
import dev.millrace.server.watch.StatisticsHistory.QueueHistory;
import dev.millrace.server.watch.StatisticsHistory.StepHistory;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** The figures of every step and queue for a number of equal intervals. What has been all zeros takes no room. */
final class Chart {
    private final Duration interval;
    private final int points;
    private final Map<String, float[][]> steps = new HashMap<>();
    private final Map<String, float[][]> queues = new HashMap<>();
    private Reading last;
    private long due;
    private long count;

    Chart(Duration span, int points, Reading first) {
        this.interval = span.dividedBy(points);
        this.points = points;
        this.last = first;
        this.due = first.nanos() + interval.toNanos();
    }

    /** Ends an interval with this reading, if it is time to. */
    synchronized void offer(Reading now) {
        if (now.nanos() - due < -Sampler.SLACK.toNanos()) return;
        steps.keySet().retainAll(now.steps().keySet());
        queues.keySet().retainAll(now.queues().keySet());
        for (Status.Step step : now.steps().values()) {
            add(
                    steps,
                    step.id(),
                    now.rate(last, step, Status.Step::taken),
                    now.rate(last, step, Reading::out),
                    now.rate(last, step, Status.Step::failed),
                    (double) Objects.requireNonNullElse(Reading.lag(step), 0L));
        }
        now.queues().values().forEach(queue -> add(queues, queue.id(), (double) queue.count(), now.rate(last, queue)));
        count++;
        last = now;
        due = Math.max(due + interval.toNanos(), now.nanos() + interval.toNanos() / 2);
    }

    synchronized StatisticsHistory history(Predicate<String> wanted) {
        return new StatisticsHistory(
                last.time(),
                (int) interval.toSeconds(),
                select(
                        steps,
                        wanted,
                        each -> new StepHistory(list(each[0]), list(each[1]), list(each[2]), list(each[3]))),
                select(queues, wanted, each -> new QueueHistory(list(each[0]), list(each[1]))));
    }

    private void add(Map<String, float[][]> all, String id, double... values) {
        if (!all.containsKey(id) && Arrays.stream(values).allMatch(value -> value == 0)) return;
        float[][] series = all.computeIfAbsent(id, first -> new float[values.length][points]);
        for (int i = 0; i < values.length; i++) series[i][(int) (count % points)] = (float) values[i];
    }

    private List<Double> list(float[] ring) {
        return LongStream.range(Math.max(0, count - points), count)
                .mapToObj(point -> Double.valueOf(Float.toString(ring[(int) (point % points)])))
                .toList();
    }

    private static <T> Map<String, T> select(
            Map<String, float[][]> all, Predicate<String> wanted, Function<float[][], T> history) {
        var selected = new TreeMap<String, T>();
        all.forEach((id, series) -> {
            if (wanted.test(id)) selected.put(id, history.apply(series));
        });
        return selected;
    }
}
