package dev.millrace.processors.cache;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MapCacheClient;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Holds each FlowFile until a Notify has raised its signal often enough, or until its time is up. */
@Component(
        nifi = "org.apache.nifi.processors.standard.Wait",
        routes = {
            "success: Its signal has come.",
            "wait: Its signal has not come yet. Lead this back to the step.",
            "expired: Its time is up.",
            "failure: It has no usable identifier or count. Penalized."
        })
public final class Wait implements Processor {
    /** While it waits: when it began to, in milliseconds since 1970. */
    @Writes
    static final String START = "wait.start.timestamp";

    /** The sum of the signal's counters. Each is in {@code wait.counter.} with its name. */
    @Writes
    static final String TOTAL = "wait.counter.total";

    private static final Route WAIT = new Route("wait");
    private static final Route EXPIRED = new Route("expired");

    /**
     * @param cache The cache that holds the signals.
     * @param identifier Which signal to wait for.
     * @param target The count that it must reach.
     * @param counter Which of its counters must reach it. If unset, their sum.
     * @param releasable How many FlowFiles each target's worth of signals releases. With 0, signals are not used up:
     *     all pass for as long as the count stands.
     * @param expiry How long a FlowFile waits at most.
     * @param copyMode What to do with an attribute that both the FlowFile and the signal have.
     * @param mode Where a FlowFile waits.
     * @param penalty The least time before a FlowFile's signal is looked at again.
     */
    @NoEffect(
            value = {"Wait Buffer Count", "wait-buffer-count"},
            because = "FlowFiles are always checked in batches.")
    public record Settings(
            @Property(value = Caches.SERVICE, nifi23 = "distributed-cache-service")
            MapCacheClient cache,

            @Property(value = Signals.IDENTIFIER, nifi23 = "release-signal-id")
            Expression<String> identifier,

            @Property(value = "Target Signal Count", nifi23 = "target-signal-count", min = 0) @Default("1")
            Expression<Long> target,

            @Property(value = "Signal Counter Name", nifi23 = "signal-counter-name") @Nullable
            Expression<String> counter,

            @Property(value = "Releasable FlowFile Count", nifi23 = "releasable-flowfile-count", min = 0) @Default("1")
            Expression<Integer> releasable,

            @Property(value = "Expiration Duration", nifi23 = "expiration-duration") @Default("10 min")
            Duration expiry,

            @Property(value = "Attribute Copy Mode", nifi23 = "attribute-copy-mode") @Default("KEEP_ORIGINAL")
            CopyMode copyMode,

            @Property(value = "Wait Mode", nifi23 = "wait-mode") @Default("ROUTE")
            Mode mode,

            @Property(value = "Wait Penalty Duration", nifi23 = "wait-penalty-duration") @Nullable
            Duration penalty) {}

    public enum CopyMode {
        /** Takes the signal's. */
        @Choice(value = "replace", label = "Replace if present")
        REPLACE,
        /** Keeps the FlowFile's. */
        @Choice(value = "keeporiginal", label = "Keep original")
        KEEP_ORIGINAL
    }

    public enum Mode {
        /** It goes to {@code wait}. */
        @Choice(value = "wait", label = "Transfer to wait relationship")
        ROUTE,
        /** It stays in its queue, where it counts towards back pressure. */
        @Choice(value = "keep", label = "Keep in the upstream connection")
        KEEP
    }

    private record Waiter(
            FlowFile file, String key, String receipt, long since, String counter, long target, int leaves)
            implements Signals.Party {}

    private record Verdict(Route route, FlowFile file) {}

    private final Settings settings;
    private final Runnable onChange = this::stir;
    /** For signals that were found wanting, when to look again. */
    private final Map<String, Long> penalties = new ConcurrentHashMap<>();

    private final AtomicLong changes = new AtomicLong();
    private @Nullable Context context;

    public Wait(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void start(Context started) {
        context = started;
        settings.cache().watch(onChange);
    }

    @Override
    public void close() {
        settings.cache().unwatch(onChange);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, WAIT, EXPIRED, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public boolean needsLastingIds() {
        return true;
    }

    @Override
    public Optional<String> bestEffortWhenStateless() {
        return Optional.of("after a crash, the signals that its stateless group had taken are gone");
    }

    @Override
    public int batchLimit() {
        return 4 * Caches.BATCH;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        long now = requireNonNull(context).clock().millis();
        long changesBefore = changes.get();
        List<Waiter> waiters = admit(batch, now, out);
        var signals = new Signals<>(settings.cache(), waiters);
        var verdicts = new HashMap<String, Verdict>();
        out.afterRollback(() -> signals.update((signal, waiter) -> signal.refund(waiter.receipt())));
        signals.update((signal, waiter) -> verdicts.put(waiter.receipt(), judge(signal, waiter, now)));

        var released = new ArrayList<Waiter>();
        boolean moved = false;
        for (Waiter waiter : waiters) {
            String problem = signals.problem(waiter);
            if (problem != null) {
                fail(waiter.file(), problem, out);
                continue;
            }
            Verdict verdict = requireNonNull(verdicts.get(waiter.receipt()));
            if (verdict.route().equals(WAIT)) hold(waiter, verdict.file(), now, out);
            else out.send(verdict.route(), verdict.file().with(START, null));
            if (verdict.route().equals(Route.SUCCESS)) released.add(waiter);
            moved |= !verdict.route().equals(WAIT) || waiter.file().attribute(START) == null;
        }
        Signals.settleAfterCommit(settings.cache(), released, out);
        if (!moved && !waiters.isEmpty() && changes.get() == changesBefore) out.backOff();
    }

    /** Deals with those that are not to be looked at, and returns the others. */
    private List<Waiter> admit(List<FlowFile> batch, long now, Output out) {
        penalties.values().removeIf(until -> until <= now);
        var waiters = new ArrayList<Waiter>();
        for (FlowFile file : batch) {
            try {
                Waiter waiter = waiter(file, now);
                Long until = penalties.get(waiter.key());
                if (until == null) waiters.add(waiter);
                else out.keep(file, Duration.ofMillis(until - now));
            } catch (BadDataException e) {
                fail(file, Caches.reason(e), out);
            }
        }
        return waiters;
    }

    private Waiter waiter(FlowFile file, long now) {
        return new Waiter(
                file,
                Caches.key(Signals.IDENTIFIER, settings.identifier(), file),
                Caches.passage(requireNonNull(context), file),
                since(file, now),
                settings.counter() == null ? "" : settings.counter().evaluate(file),
                settings.target().evaluate(file),
                settings.releasable().evaluate(file));
    }

    private static long since(FlowFile file, long now) {
        String start = file.attribute(START);
        try {
            return start == null ? now : Long.parseLong(start);
        } catch (NumberFormatException e) {
            throw new BadDataException(
                    "The attribute " + START + " is \"" + start + "\", which is not a time. Leave it to Wait.", e);
        }
    }

    private Verdict judge(Signal signal, Waiter waiter, long now) {
        boolean repeats = signal.hasReceipt(waiter.receipt());
        FlowFile file = repeats || signal.exists() ? informed(waiter.file(), signal) : waiter.file();
        if (repeats) return new Verdict(Route.SUCCESS, file);
        if (now - waiter.since() > settings.expiry().toMillis()) return new Verdict(EXPIRED, file);
        if (waiter.target() <= 0) return new Verdict(Route.SUCCESS, file);
        if (waiter.leaves() <= 0)
            return new Verdict(signal.count(waiter.counter()) >= waiter.target() ? Route.SUCCESS : WAIT, file);
        if (!signal.release(waiter.counter(), waiter.target(), waiter.leaves())) return new Verdict(WAIT, file);
        signal.addReceipt(waiter.receipt());
        return new Verdict(Route.SUCCESS, file);
    }

    private FlowFile informed(FlowFile file, Signal signal) {
        var copied = new LinkedHashMap<>(signal.attributes);
        if (settings.copyMode() == CopyMode.KEEP_ORIGINAL)
            copied.keySet().removeIf(name -> file.attribute(name) != null);
        signal.counts().forEach((name, count) -> copied.put("wait.counter." + name, count.toString()));
        copied.put(TOTAL, Long.toString(signal.count("")));
        return file.with(copied);
    }

    private void hold(Waiter waiter, FlowFile informed, long now, Output out) {
        FlowFile file = informed.with(START, Long.toString(waiter.since()));
        Duration penalty = Objects.requireNonNullElse(settings.penalty(), Duration.ZERO);
        if (!penalty.isZero()) penalties.put(waiter.key(), now + penalty.toMillis());
        if (settings.mode() == Mode.KEEP) out.keep(file, penalty);
        else out.send(WAIT, file);
    }

    private static void fail(FlowFile file, String reason, Output out) {
        out.failPenalized(Route.FAILURE, file.with(START, null), reason);
    }

    private void stir() {
        changes.incrementAndGet();
        requireNonNull(context).wake();
    }
}
