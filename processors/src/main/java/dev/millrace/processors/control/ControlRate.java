package dev.millrace.processors.control;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Limits how many FlowFiles, or how much data, go on in any one period. Each node of a cluster has the whole limit. */
@Component(
        nifi = "org.apache.nifi.processors.standard.ControlRate",
        routes = {
            "success: Within the rate.",
            "rate exceeded: Beyond it, where that is routed.",
            "failure: The Rate Controlled Attribute is not a whole number above 0."
        })
public final class ControlRate implements Processor {
    private static final Route EXCEEDED = new Route("rate exceeded");
    static final String CRITERIA = "Rate Control Criteria";
    private static final String RATE = "Maximum Rate";
    private static final String DATA_RATE = "Maximum Data Rate";
    private static final Pattern AMOUNT = Pattern.compile("0*[1-9]\\d{0,17}");

    /**
     * @param criteria What is counted.
     * @param rate The limit for one period: a size such as {@code 10 MB} for data, and otherwise a number.
     * @param dataRate The limit of data for one period.
     * @param countRate The limit of FlowFiles for one period.
     * @param strategy What becomes of FlowFiles beyond the limit.
     * @param attribute The attribute that says how much a FlowFile counts.
     * @param period The length of the period.
     * @param grouping An attribute, each of whose values has the whole limit to itself.
     */
    public record Settings(
            @Property(CRITERIA) @Default("DATA") Criteria criteria,

            @Property(RATE)
            @When(
                    property = CRITERIA,
                    is = {"DATA", "COUNT", "ATTRIBUTE"},
                    required = true)
            @Nullable
            String rate,

            @Property(DATA_RATE) @When(property = CRITERIA, is = "DATA_OR_COUNT", required = true) @Nullable
            DataSize dataRate,

            @Property(value = "Maximum FlowFile Rate", min = 1)
            @When(property = CRITERIA, is = "DATA_OR_COUNT", required = true)
            @Nullable
            Long countRate,

            @Property("Rate Exceeded Strategy") @Default("HOLD")
            Strategy strategy,

            @Property("Rate Controlled Attribute")
            @When(property = CRITERIA, is = "ATTRIBUTE", required = true)
            @Nullable
            String attribute,

            @Property("Time Duration") @Default("1 min") Duration period,
            @Property("Grouping Attribute") @Nullable String grouping) {}

    public enum Criteria {
        /** Bytes of content. */
        @Choice("data rate")
        DATA,
        /** FlowFiles. */
        @Choice("flowfile count")
        COUNT,
        /** The numbers in an attribute. */
        @Choice("attribute value")
        ATTRIBUTE,
        /** Bytes and FlowFiles, each with its own limit. */
        @Choice("data rate or flowfile count")
        DATA_OR_COUNT
    }

    public enum Strategy {
        /** They wait in their queue. */
        @Choice("Hold FlowFile")
        HOLD,
        /** They go to {@code rate exceeded}. */
        @Choice("Route to 'rate exceeded'")
        ROUTE
    }

    private record Limit(long most, ToLongFunction<FlowFile> measure) {}

    private final Settings settings;
    private final List<Limit> limits;
    /** For each group, a throttle for each limit. */
    private final Map<String, List<Throttle>> groups = new HashMap<>();

    private long nextSweep;
    private @Nullable Clock clock;

    public ControlRate(Settings settings) {
        this.settings = settings;
        if (settings.period().toMillis() < 1) throw new SettingException("Time Duration", "It must be 1 ms or more.");
        String rate = Objects.requireNonNullElse(settings.rate(), "").strip();
        limits = switch (settings.criteria()) {
            case DATA -> List.of(bytes(RATE, size(rate)));
            case COUNT -> List.of(new Limit(number(rate), file -> 1));
            case ATTRIBUTE -> List.of(new Limit(number(rate), this::stated));
            case DATA_OR_COUNT ->
                List.of(
                        bytes(DATA_RATE, requireNonNull(settings.dataRate())),
                        new Limit(requireNonNull(settings.countRate()), file -> 1));
        };
    }

    private static Limit bytes(String property, DataSize most) {
        if (most.bytes() < 1) throw new SettingException(property, "It must be 1 B or more.");
        return new Limit(most.bytes(), file -> file.content().size());
    }

    private static DataSize size(String rate) {
        try {
            return DataSize.parse(rate);
        } catch (IllegalArgumentException e) {
            throw new SettingException(RATE, requireNonNull(e.getMessage()));
        }
    }

    private static long number(String rate) {
        if (AMOUNT.matcher(rate).matches()) return Long.parseLong(rate);
        throw new SettingException(RATE, "\"" + rate + "\" is not a whole number above 0.");
    }

    /** 0 if the attribute holds no amount. */
    private long stated(FlowFile file) {
        String value = file.attribute(requireNonNull(settings.attribute()));
        return value != null && AMOUNT.matcher(value).matches() ? Long.parseLong(value) : 0;
    }

    @Override
    public void start(Context context) {
        clock = context.clock();
    }

    @Override
    public Set<Route> routes() {
        return settings.strategy() == Strategy.ROUTE
                ? Set.of(Route.SUCCESS, EXCEEDED, Route.FAILURE)
                : Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public synchronized int takes(List<FlowFile> waiting) {
        int most = waiting.size();
        if (!holdsWholeQueue()) return most;
        long now = requireNonNull(clock).millis();
        for (int i = 0; i < limits.size(); i++) {
            int count = 0;
            for (long room = throttles("").get(i).room(now); room > 0 && count < most; count++) {
                room -= limits.get(i).measure().applyAsLong(waiting.get(count));
            }
            most = count;
        }
        return Math.max(1, most);
    }

    @Override
    public synchronized void process(List<FlowFile> batch, Output out) {
        long now = requireNonNull(clock).millis();
        forgetUnused(now);
        for (FlowFile file : batch) {
            if (settings.criteria() == Criteria.ATTRIBUTE && stated(file) == 0) {
                out.fail(file, "The attribute " + settings.attribute() + " must be a whole number above 0. Set it.");
                continue;
            }
            List<Throttle> throttles = throttles(group(file));
            long delay = delay(throttles, now);
            if (delay == 0) {
                for (int i = 0; i < limits.size(); i++)
                    throttles.get(i).add(limits.get(i).measure().applyAsLong(file), now);
                out.send(Route.SUCCESS, file);
            } else if (settings.strategy() == Strategy.ROUTE) {
                out.send(EXCEEDED, file);
            } else {
                // Keeping rewrites the FlowFile, so not too often; and not for long, since the limit may be raised.
                long period = settings.period().toMillis();
                out.keep(file, Duration.ofMillis(Math.clamp(delay, period / 10, period)));
            }
        }
        long pause = holdsWholeQueue() ? delay(throttles(""), now) : 0;
        if (pause > 0) out.backOff(Duration.ofMillis(pause));
    }

    private boolean holdsWholeQueue() {
        return settings.strategy() == Strategy.HOLD && settings.grouping() == null;
    }

    private String group(FlowFile file) {
        return settings.grouping() == null ? "" : Objects.requireNonNullElse(file.attribute(settings.grouping()), "");
    }

    private List<Throttle> throttles(String group) {
        return groups.computeIfAbsent(
                group,
                unknown -> limits.stream()
                        .map(limit -> new Throttle(limit.most(), settings.period()))
                        .toList());
    }

    private static long delay(List<Throttle> throttles, long now) {
        long delay = 0;
        for (Throttle throttle : throttles) delay = Math.max(delay, throttle.delay(now));
        return delay;
    }

    private void forgetUnused(long now) {
        if (now < nextSweep) return;
        groups.values().removeIf(throttles -> throttles.stream().allMatch(throttle -> throttle.isUnused(now)));
        nextSweep = now + settings.period().toMillis();
    }
}
