package dev.millrace.server.watch;

import dev.millrace.engine.Status;
import dev.millrace.server.http.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The statistics of one moment, worked out at most once for each role however many are watching. */
final class Sample {
    private static final int BULLETINS = 100;
    private static final Duration BULLETIN_AGE = Duration.ofMinutes(5);

    private final Reading now;
    private final Reading earlier;
    private final List<BulletinView> bulletins;
    private final Map<Role, Statistics> views = new ConcurrentHashMap<>();

    /** @param earlier what the rates are measured from */
    Sample(Reading now, Reading earlier, List<BulletinView> bulletins) {
        this.now = now;
        this.earlier = earlier;
        this.bulletins = bulletins.subList(Math.max(0, bulletins.size() - BULLETINS), bulletins.size());
    }

    Statistics as(Role role) {
        return views.computeIfAbsent(role, first -> statistics(new Discretion(role)));
    }

    private Statistics statistics(Discretion discretion) {
        var steps = new LinkedHashMap<String, StepStatistics>();
        now.steps().forEach((id, step) -> steps.put(id, of(step, discretion)));
        var queues = new LinkedHashMap<String, QueueStatistics>();
        now.queues().forEach((id, queue) -> queues.put(id, of(queue, discretion)));
        Instant since = now.time().minus(BULLETIN_AGE);
        List<BulletinView> recent = bulletins.stream()
                .filter(each -> each.time().isAfter(since))
                .map(discretion::of)
                .toList();
        return new Statistics(now.time(), now.flow().revision(), true, steps, queues, now.counters(), recent, null);
    }

    private StepStatistics of(Status.Step step, Discretion discretion) {
        return new StepStatistics(
                step.running(),
                step.activeCalls(),
                step.taken(),
                Reading.out(step),
                step.failed(),
                step.bytesIn(),
                step.bytesOut(),
                step.busy().toMillis(),
                now.rate(earlier, step, Status.Step::taken),
                now.rate(earlier, step, Reading::out),
                now.rate(earlier, step, Status.Step::bytesOut),
                Reading.rounded(now.rate(earlier, step, each -> each.busy().toMillis()) / 1000),
                step.sent(),
                step.gauges(),
                Reading.lag(step),
                discretion.ofTrouble(step.trouble()),
                step.nextFiring());
    }

    private QueueStatistics of(Status.Queue queue, Discretion discretion) {
        return new QueueStatistics(
                queue.count(),
                queue.bytes(),
                queue.passed(),
                now.rate(earlier, queue),
                now.fill(queue),
                queue.oldest(),
                discretion.ofObstacle(queue.obstacle()),
                !now.connections().containsKey(queue.id()));
    }
}
