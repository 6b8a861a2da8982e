package dev.millrace.flow.model;

import dev.millrace.flow.schedule.Timing;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A processor on the canvas.
 *
 * @param terminated the relationships that are auto-terminated
 * @param retried the relationships that are retried
 */
public record ProcessorSpec(
        Header header, Configuration configuration, Options options, List<String> terminated, List<String> retried)
        implements Element, Configured {

    public static final Option<Strategy> STRATEGY =
            new Option<>("Scheduling Strategy", "schedulingStrategy", Strategy.class, "TIMER_DRIVEN");
    /** A duration, or a cron expression under that strategy. */
    public static final Option<String> RUN_SCHEDULE =
            new Option<>("Run Schedule", "schedulingPeriod", String.class, "0 sec");

    public static final Option<Nodes> EXECUTION = new Option<>("Execution", "executionNode", Nodes.class, "ALL");
    public static final Option<Long> RUN_DURATION = new Option<>("Run Duration", "runDurationMillis", Long.class, "0");
    public static final Option<Duration> PENALTY =
            new Option<>("Penalty Duration", "penaltyDuration", Duration.class, "30 sec");
    public static final Option<Duration> YIELD =
            new Option<>("Yield Duration", "yieldDuration", Duration.class, "1 sec");
    public static final Option<Integer> RETRY_COUNT = new Option<>("Retry Attempts", "retryCount", Integer.class, "10");
    public static final Option<Backoff> BACKOFF =
            new Option<>("Retry Back Off Policy", "backoffMechanism", Backoff.class, "PENALIZE_FLOWFILE");
    public static final Option<Duration> MAX_BACKOFF =
            new Option<>("Retry Maximum Back Off Period", "maxBackoffPeriod", Duration.class, "10 mins");

    /** Named schedules, a line for each, in place of the Run Schedule. */
    public static final Option<String> SCHEDULES = new Option<>("Schedules", "schedules", String.class, "");

    /** Of cron expressions and named schedules; empty for the machine's. */
    public static final Option<String> TIME_ZONE =
            new Option<>("Schedule Time Zone", "scheduleTimeZone", String.class, "");

    public static final Option<Timing.Overlap> OVERLAP =
            new Option<>("Overlap Policy", "overlapPolicy", Timing.Overlap.class, "ALLOW");
    public static final Option<Timing.Missed> MISSED =
            new Option<>("Missed Firings", "missedFirings", Timing.Missed.class, "SKIP");

    /** Those that NiFi lacks. */
    public static final List<Option<?>> OWN_OPTIONS = List.of(SCHEDULES, TIME_ZONE, OVERLAP, MISSED);

    public static final List<Option<?>> OPTIONS = List.of(
            Option.STATE,
            STRATEGY,
            RUN_SCHEDULE,
            SCHEDULES,
            TIME_ZONE,
            OVERLAP,
            MISSED,
            Option.CONCURRENT_TASKS,
            EXECUTION,
            RUN_DURATION,
            PENALTY,
            YIELD,
            Option.BULLETIN_LEVEL,
            RETRY_COUNT,
            BACKOFF,
            MAX_BACKOFF);

    /** The last two are NiFi 1's, and run as timers. */
    public enum Strategy {
        TIMER_DRIVEN,
        CRON_DRIVEN,
        EVENT_DRIVEN,
        PRIMARY_NODE_ONLY
    }

    public enum Nodes {
        ALL,
        PRIMARY
    }

    public enum Backoff {
        PENALIZE_FLOWFILE,
        YIELD_PROCESSOR
    }

    public ProcessorSpec {
        terminated = List.copyOf(terminated);
        retried = List.copyOf(retried);
    }

    public static ProcessorSpec of(String name, String type) {
        return new ProcessorSpec(Header.named(name), Configuration.of(type), Options.DEFAULTS, List.of(), List.of());
    }

    public ProcessorSpec with(String property, @Nullable String value) {
        return with(configuration.with(property, PropertyValue.of(value)));
    }

    @Override
    public ProcessorSpec with(Configuration changed) {
        return new ProcessorSpec(header, changed, options, terminated, retried);
    }

    public ProcessorSpec with(Option<?> option, String text) {
        return new ProcessorSpec(header, configuration, options.with(option, text), terminated, retried);
    }

    public ProcessorSpec terminating(String... routes) {
        return new ProcessorSpec(header, configuration, options, Ordered.union(terminated, routes), retried);
    }

    public ProcessorSpec retrying(String... routes) {
        return new ProcessorSpec(header, configuration, options, terminated, Ordered.union(retried, routes));
    }
}
