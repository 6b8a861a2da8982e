package dev.millrace.processors.control;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes FlowFiles on, and sends a message when none has come for some time, and another when one comes again. */
@Component(
        nifi = "org.apache.nifi.processors.standard.MonitorActivity",
        routes = {
            "success: Everything that comes.",
            "inactive: The message that nothing has come.",
            "activity.restored: The message that something has come again."
        })
public final class MonitorActivity implements Processor {
    /** On a message: when the silence began, in milliseconds since 1970. */
    @Writes
    static final String START = "inactivityStartMillis";

    /** On a message: how many milliseconds the silence has lasted. */
    @Writes
    static final String DURATION = "inactivityDurationMillis";

    private static final Route INACTIVE = new Route("inactive");
    private static final Route RESTORED = new Route("activity.restored");
    private static final AttributeNames WRITTEN = AttributeNames.of(START, DURATION);
    private static final String SILENT_SINCE = "silent.since";
    static final String NOW = "${now():format('yyyy/MM/dd HH:mm:ss')}";
    static final String MINUTES = "${inactivityDurationMillis:toNumber():divide(60000)} minutes";
    private static final long NEVER = Long.MAX_VALUE;
    private static final long SHARING_MILLIS = 5000;

    /**
     * @param threshold How long a silence must last to be reported.
     * @param repeats Whether to report it again each time that the threshold passes.
     * @param restoredMessage The content of the message that ends a silence.
     * @param waitsForActivity Whether a silence counts only after the first FlowFile.
     * @param resets Whether a start forgets a silence that was reported, so that its end is not.
     * @param inactiveMessage The content of the message that reports a silence.
     * @param copiesAttributes Whether the message that ends a silence gets the attributes of the FlowFile that did.
     * @param scope Whose FlowFiles count, in a cluster.
     * @param reporter Which nodes send the messages.
     */
    public record Settings(
            @Property(value = "Threshold Duration", environment = true) @Default("5 min")
            Duration threshold,

            @Property("Continually Send Messages") @Default("false")
            boolean repeats,

            @Property("Activity Restored Message")
            @Default("Activity restored at time: " + NOW + " after being inactive for " + MINUTES)
            Expression<String> restoredMessage,

            @Property("Wait for Activity") @Default("false") boolean waitsForActivity,

            @Property("Reset State on Restart") @Default("true")
            boolean resets,

            @Property("Inactivity Message")
            @Default("Lacking activity as of time: " + NOW + "; flow has been inactive for " + MINUTES)
            Expression<String> inactiveMessage,

            @Property("Copy Attributes") @Default("false") boolean copiesAttributes,
            @Property("Monitoring Scope") @Default("NODE") Scope scope,

            @Property("Reporting Node") @When(property = "Monitoring Scope", is = "CLUSTER") @Default("ALL")
            Reporter reporter) {}

    public enum Scope {
        /** Each node watches its own. */
        @Choice("node")
        NODE,
        /** A FlowFile on any node counts for all. */
        @Choice("cluster")
        CLUSTER
    }

    public enum Reporter {
        /** Every node. */
        @Choice("all")
        ALL,
        /** One node: the first to notice. */
        @Choice("primary")
        ONE
    }

    private record Silence(long since, long reportedAt) {}

    private final Settings settings;
    private final long threshold;
    private @Nullable Context context;
    private @Nullable ClusterActivity cluster;
    private long startedAt;
    private long latest;
    private long sharedAt;
    private boolean hasLooked;
    private volatile @Nullable Silence silence;
    private volatile long alarm = NEVER;

    public MonitorActivity(Settings settings) {
        this.settings = settings;
        threshold = settings.threshold().toMillis();
        if (threshold < 1) throw new SettingException("Threshold Duration", "It must be 1 ms or more.");
    }

    @Override
    public void start(Context started) {
        context = started;
        if (settings.scope() == Scope.CLUSTER) cluster = new ClusterActivity(started);
        startedAt = started.clock().millis();
        setAlarm(startedAt);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, INACTIVE, RESTORED);
    }

    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public boolean keepsState() {
        return !settings.resets();
    }

    @Override
    public Optional<Instant> alarm() {
        return alarm == NEVER ? Optional.empty() : Optional.of(Instant.ofEpochMilli(alarm));
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        long now = requireNonNull(context).clock().millis();
        if (!hasLooked) recall(out.state().get(SILENT_SINCE));
        for (FlowFile file : batch) out.send(Route.SUCCESS, file);
        if (!batch.isEmpty()) latest = now;
        try {
            if (cluster != null && (batch.isEmpty() || now >= nextSharing())) {
                sharedAt = now;
                latest = cluster.latest(latest);
            }
            review(batch, now, out);
            setAlarm(cluster == null ? nextReport() : Math.min(nextReport(), nextSharing()));
        } catch (OutageException e) {
            context.report(
                    Severity.WARN,
                    "The other nodes cannot be asked, so nothing is reported for now. " + e.getMessage());
            setAlarm(now + SHARING_MILLIS);
        }
    }

    private void recall(@Nullable String silentSince) {
        hasLooked = true;
        if (silentSince == null || settings.resets()) return;
        latest = Long.parseLong(silentSince);
        silence = new Silence(latest, startedAt);
    }

    private void review(List<FlowFile> batch, long now, Output out) {
        Silence known = silence;
        ClusterActivity rivals = settings.reporter() == Reporter.ONE ? cluster : null;
        if (known != null && latest > known.since()) {
            if (rivals == null || rivals.claimRestoration()) {
                boolean copies = settings.copiesAttributes() && !batch.isEmpty();
                Map<String, String> copied = copies ? batch.getFirst().layers().toMap() : Map.of();
                out.send(
                        RESTORED,
                        message(
                                settings.restoredMessage(),
                                out.create(Bytes.EMPTY).with(copied),
                                known.since(),
                                now));
            }
            note(null, out);
        } else if (now >= nextReport()) {
            long since = known == null ? Math.max(latest, startedAt) : known.since();
            if (rivals == null || rivals.claimSilence(now, settings.repeats() ? now - threshold : latest)) {
                out.send(INACTIVE, message(settings.inactiveMessage(), out.create(Bytes.EMPTY), since, now));
            }
            note(new Silence(since, now), out);
        }
    }

    private void note(@Nullable Silence next, Output out) {
        Silence before = silence;
        silence = next;
        if (next == null || settings.resets()) out.state().remove(SILENT_SINCE);
        else out.state().put(SILENT_SINCE, Long.toString(next.since()));
        // Where another node reports, nothing is sent, and so there is no run to wait for.
        if (settings.reporter() == Reporter.ONE) return;
        out.afterRollback(() -> {
            silence = before;
            setAlarm(startedAt);
        });
    }

    private static FlowFile message(Expression<String> text, FlowFile empty, long since, long now) {
        FlowFile file = empty.with(WRITTEN, since, now - since);
        return file.withContent(Content.of(text.evaluate(file)));
    }

    private long nextReport() {
        Silence known = silence;
        if (known != null) return settings.repeats() ? known.reportedAt() + threshold : NEVER;
        return latest == 0 && settings.waitsForActivity() ? NEVER : Math.max(latest, startedAt) + threshold;
    }

    private long nextSharing() {
        return sharedAt + Math.clamp(threshold / 10, 1, SHARING_MILLIS);
    }

    private void setAlarm(long time) {
        boolean sooner = time < alarm;
        alarm = time;
        if (sooner) requireNonNull(context).wake();
    }
}
