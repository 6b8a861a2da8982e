package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.Scheduling;
import dev.millrace.flow.schedule.Schedule;
import dev.millrace.flow.schedule.ScheduleText;
import dev.millrace.flow.schedule.Timing;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads when a processor runs, and what follows a failure. */
public final class Schedules {
    private static final Option<Duration> PERIOD = new Option<>(
            ProcessorSpec.RUN_SCHEDULE.name(),
            ProcessorSpec.RUN_SCHEDULE.nifiKey(),
            Duration.class,
            ProcessorSpec.RUN_SCHEDULE.defaultText());

    private Schedules() {}

    /** @param listens whether callers wait for it. It then takes what comes when it comes, as NiFi's ListenHTTP does */
    static Scheduling of(ProcessorSpec processor, boolean listens, Subject subject) {
        Options options = processor.options();
        Timing timing = timing(options, subject);
        var retried = new HashSet<Route>();
        for (String name : processor.retried()) retried.add(new Route(name));
        var retry = new Scheduling.Retry(
                Set.copyOf(retried),
                subject.read(options, ProcessorSpec.RETRY_COUNT),
                subject.read(options, ProcessorSpec.BACKOFF) == ProcessorSpec.Backoff.YIELD_PROCESSOR,
                subject.read(options, ProcessorSpec.MAX_BACKOFF));
        return new Scheduling(
                listens ? Timing.FREE : timing,
                subject.read(options, ProcessorSpec.EXECUTION) == ProcessorSpec.Nodes.PRIMARY
                        || options.text(ProcessorSpec.STRATEGY)
                                .equalsIgnoreCase(ProcessorSpec.Strategy.PRIMARY_NODE_ONLY.name()),
                // NiFi 1 stored 0 for an event-driven processor.
                Math.max(1, subject.read(options, Option.CONCURRENT_TASKS)),
                subject.read(options, ProcessorSpec.PENALTY),
                subject.read(options, ProcessorSpec.YIELD),
                severity(subject.read(options, Option.BULLETIN_LEVEL)),
                retry);
    }

    /** @throws InvalidFlowException if these options of a processor do not say when it fires */
    public static Timing timing(Options options) {
        var problems = new ArrayList<Problem>();
        Timing timing = timing(options, new Subject("Scheduling", Location.NOWHERE, problems));
        if (!problems.isEmpty()) throw new InvalidFlowException(problems);
        return timing;
    }

    private static Timing timing(Options options, Subject subject) {
        ZoneId zone = parse(options, ProcessorSpec.TIME_ZONE, subject, ScheduleText::zone, ZoneOffset.UTC);
        List<Schedule> named =
                parse(options, ProcessorSpec.SCHEDULES, subject, text -> ScheduleText.named(text, zone), List.of());
        List<Schedule> plain = switch (subject.read(options, ProcessorSpec.STRATEGY)) {
            case TIMER_DRIVEN, PRIMARY_NODE_ONLY -> {
                Duration period = subject.read(options, PERIOD);
                yield period.isZero() ? List.of() : List.of(Schedule.every(period));
            }
            case EVENT_DRIVEN -> List.of();
            case CRON_DRIVEN ->
                parse(
                        options,
                        ProcessorSpec.RUN_SCHEDULE,
                        subject,
                        text -> List.of(ScheduleText.cron(text, zone)),
                        List.of());
        };
        if (!named.isEmpty() && !plain.isEmpty()) {
            subject.error(
                    ProcessorSpec.SCHEDULES.name(),
                    "the step has a Run Schedule too. Make that one of the named schedules, or remove it.");
        }
        return new Timing(
                named.isEmpty() ? plain : named,
                subject.read(options, ProcessorSpec.OVERLAP),
                subject.read(options, ProcessorSpec.MISSED));
    }

    private static <T> T parse(
            Options options, Option<String> option, Subject subject, Function<String, T> parser, T otherwise) {
        try {
            return parser.apply(options.text(option));
        } catch (BadDataException e) {
            subject.error(option.name(), String.valueOf(e.getMessage()));
            return otherwise;
        }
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
