package dev.millrace.flow.check;

import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.Scheduling;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads when a processor runs, and what follows a failure. */
final class Schedules {
    private static final Option<Duration> PERIOD = new Option<>(
            ProcessorSpec.RUN_SCHEDULE.name(),
            ProcessorSpec.RUN_SCHEDULE.nifiKey(),
            Duration.class,
            ProcessorSpec.RUN_SCHEDULE.defaultText());

    private Schedules() {}

    static Scheduling of(ProcessorSpec processor, Subject subject) {
        Options options = processor.options();
        var retried = new HashSet<Route>();
        for (String name : processor.retried()) retried.add(new Route(name));
        var retry = new Scheduling.Retry(
                Set.copyOf(retried),
                subject.read(options, ProcessorSpec.RETRY_COUNT),
                subject.read(options, ProcessorSpec.BACKOFF) == ProcessorSpec.Backoff.YIELD_PROCESSOR,
                subject.read(options, ProcessorSpec.MAX_BACKOFF));
        return new Scheduling(
                period(options, subject),
                // NiFi 1 stored 0 for an event-driven processor.
                Math.max(1, subject.read(options, Option.CONCURRENT_TASKS)),
                subject.read(options, ProcessorSpec.PENALTY),
                subject.read(options, ProcessorSpec.YIELD),
                severity(subject.read(options, Option.BULLETIN_LEVEL)),
                retry);
    }

    private static Duration period(Options options, Subject subject) {
        return switch (subject.read(options, ProcessorSpec.STRATEGY)) {
            case TIMER_DRIVEN, PRIMARY_NODE_ONLY -> subject.read(options, PERIOD);
            case EVENT_DRIVEN -> Duration.ZERO;
            case CRON_DRIVEN -> {
                subject.error(
                        ProcessorSpec.STRATEGY.name(),
                        "Millrace does not support CRON_DRIVEN. Use TIMER_DRIVEN, with a period as the Run Schedule.");
                yield Duration.ZERO;
            }
        };
    }

    private static @Nullable Severity severity(Option.BulletinLevel level) {
        return switch (level) {
            case TRACE, DEBUG -> Severity.DEBUG;
            case INFO -> Severity.INFO;
            case WARN -> Severity.WARN;
            case ERROR, FATAL -> Severity.ERROR;
            case NONE -> null;
        };
    }
}
