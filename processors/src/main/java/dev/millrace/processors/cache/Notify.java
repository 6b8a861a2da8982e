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
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Raises a signal in a map cache for each FlowFile, which releases those that a Wait holds for it. */
@Component(
        nifi = "org.apache.nifi.processors.standard.Notify",
        routes = {"success: The signal is raised.", "failure: It has no usable identifier or delta."})
public final class Notify implements Processor {
    /** Whether the signal was raised. */
    @Writes
    static final String NOTIFIED = "notified";

    private static final String DEFAULT_COUNTER = "default";

    /**
     * @param cache The cache that holds the signals.
     * @param identifier Which signal to raise.
     * @param counter Which of its counters to add to.
     * @param delta What to add. 0 sets the counter to 0, which closes a gate.
     * @param carried Attributes whose whole name matches this are handed to the FlowFiles that wait.
     */
    @NoEffect(
            value = {"Signal Buffer Count", "signal-buffer-count"},
            because = "Signals are always raised in batches.")
    public record Settings(
            @Property(value = Caches.SERVICE, nifi23 = "distributed-cache-service")
            MapCacheClient cache,

            @Property(value = Signals.IDENTIFIER, nifi23 = "release-signal-id")
            Expression<String> identifier,

            @Property(value = "Signal Counter Name", nifi23 = "signal-counter-name") @Default(DEFAULT_COUNTER)
            Expression<String> counter,

            @Property(value = "Signal Counter Delta", nifi23 = "signal-counter-delta") @Default("1")
            Expression<Integer> delta,

            @Property(value = "Attribute Cache Regular Expression", nifi23 = "attribute-cache-regex") @Nullable
            Pattern carried) {}

    private record Notice(FlowFile file, String key, String receipt, String counter, int delta)
            implements Signals.Party {}

    private final Settings settings;
    private @Nullable Context context;

    public Notify(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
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
    public int batchLimit() {
        return Caches.BATCH;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        var notices = new ArrayList<Notice>();
        for (FlowFile file : batch) {
            try {
                notices.add(notice(file));
            } catch (BadDataException e) {
                out.fail(file.with(NOTIFIED, "false"), Caches.reason(e));
            }
        }
        var signals = new Signals<>(settings.cache(), notices);
        signals.update((signal, notice) -> {
            if (signal.hasReceipt(notice.receipt())) return;
            signal.raise(notice.counter(), notice.delta(), carried(notice.file()));
            signal.addReceipt(notice.receipt());
        });
        for (Notice notice : notices) {
            String problem = signals.problem(notice);
            if (problem == null) out.send(Route.SUCCESS, notice.file().with(NOTIFIED, "true"));
            else out.fail(notice.file().with(NOTIFIED, "false"), problem);
        }
        Signals.settleAfterCommit(settings.cache(), notices, out);
    }

    private Notice notice(FlowFile file) {
        String key = Caches.key(Signals.IDENTIFIER, settings.identifier(), file);
        String counter = settings.counter().evaluate(file);
        return new Notice(
                file,
                key,
                Caches.passage(requireNonNull(context), file),
                counter.isEmpty() ? DEFAULT_COUNTER : counter,
                settings.delta().evaluate(file));
    }

    private Map<String, String> carried(FlowFile file) {
        Pattern names = settings.carried();
        if (names == null) return Map.of();
        Map<String, String> attributes = file.layers().toMap();
        attributes.keySet().removeIf(name -> !names.matcher(name).matches());
        return attributes;
    }
}
