package dev.millrace.server.cluster;

import dev.millrace.server.watch.QueueStatistics;
import dev.millrace.server.watch.StatisticsHistory;
import dev.millrace.server.watch.StatisticsHistory.QueueHistory;
import dev.millrace.server.watch.StatisticsHistory.StepHistory;
import dev.millrace.server.watch.StepStatistics;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds up the figures of two nodes. */
final class Sums {
    private Sums() {}

    static StepStatistics of(StepStatistics one, StepStatistics other) {
        return new StepStatistics(
                one.running() || other.running(),
                one.activeCalls() + other.activeCalls(),
                one.in() + other.in(),
                one.out() + other.out(),
                one.failed() + other.failed(),
                one.bytesIn() + other.bytesIn(),
                one.bytesOut() + other.bytesOut(),
                one.busyMillis() + other.busyMillis(),
                plus(one.inRate(), other.inRate()),
                plus(one.outRate(), other.outRate()),
                plus(one.bytesOutRate(), other.bytesOutRate()),
                plus(one.load(), other.load()),
                byKey(one.sent(), other.sent(), Long::sum),
                byKey(one.gauges(), other.gauges(), Long::sum),
                either(one.lag(), other.lag(), Long::sum),
                either(one.trouble(), other.trouble(), (first, second) -> first),
                earliest(one.nextFiring(), other.nextFiring()));
    }

    /** A threshold holds for each node, so the fullest part is the one that counts. */
    static QueueStatistics of(QueueStatistics one, QueueStatistics other) {
        return new QueueStatistics(
                one.count() + other.count(),
                one.bytes() + other.bytes(),
                one.passed() + other.passed(),
                plus(one.rate(), other.rate()),
                Math.max(one.fill(), other.fill()),
                earliest(one.oldest(), other.oldest()),
                either(one.obstacle(), other.obstacle(), (first, second) -> first),
                one.orphan() && other.orphan());
    }

    static StatisticsHistory of(StatisticsHistory one, StatisticsHistory other) {

        return new StatisticsHistory(
                one.end().isAfter(other.end()) ? one.end() : other.end(),
                one.intervalSeconds(),
                byKey(
                        one.steps(),
                        other.steps(),
                        (a, b) -> new StepHistory(
                                series(a.inRate(), b.inRate()),
                                series(a.outRate(), b.outRate()),
                                series(a.failedRate(), b.failedRate()),
                                series(a.lag(), b.lag()))),
                byKey(
                        one.queues(),
                        other.queues(),
                        (a, b) -> new QueueHistory(series(a.count(), b.count()), series(a.rate(), b.rate()))));
    }

    static <T> Map<String, T> byKey(Map<String, T> one, Map<String, T> other, BinaryOperator<T> sum) {
        var both = new LinkedHashMap<>(one);
        other.forEach((key, value) -> both.merge(key, value, sum));
        return both;
    }

    /** Both end now; that of a node which started later is shorter. */
    private static List<Double> series(List<Double> one, List<Double> other) {
        if (one.size() < other.size()) return series(other, one);
        int lead = one.size() - other.size();
        return IntStream.range(0, one.size())
                .mapToObj(i -> i < lead ? one.get(i) : Double.valueOf(plus(one.get(i), other.get(i - lead))))
                .toList();
    }

    /** In decimal, so that answers stay short. */
    private static double plus(double one, double other) {
        return BigDecimal.valueOf(one).add(BigDecimal.valueOf(other)).doubleValue();
    }

    private static @Nullable Instant earliest(@Nullable Instant one, @Nullable Instant other) {
        return either(one, other, BinaryOperator.minBy(Comparator.<Instant>naturalOrder()));
    }

    private static <T> @Nullable T either(@Nullable T one, @Nullable T other, BinaryOperator<T> both) {
        return one == null ? other : other == null ? one : both.apply(one, other);
    }
}
