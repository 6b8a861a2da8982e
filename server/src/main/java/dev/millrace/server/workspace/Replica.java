package dev.millrace.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Severity;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.server.http.Refusal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node's copy of its cluster's flow. A change counts once the cluster has it, and then takes the same path on every node. */
final class Replica implements Authority {
    private static final Duration LONGEST_LAG = Duration.ofSeconds(2);

    private final Peers peers;
    private final LiveFlow live;
    private final History history;
    private final Catalog catalog;
    private final Clock clock;

    /** Steps that were stopped here while the cluster could not be told. */
    private final Set<String> untold = new HashSet<>();

    /** The flow that this node was started with, until it has been offered to the cluster. */
    private @Nullable Seed seed;

    private @Nullable SharedFlow applied;

    record Seed(Opening opening, Version version) {}

    Replica(Peers peers, LiveFlow live, History history, Catalog catalog, Clock clock, @Nullable Seed seed) {
        this.peers = peers;
        this.live = live;
        this.history = history;
        this.catalog = catalog;
        this.clock = clock;
        this.seed = seed;
    }

    /** Call it only once this node has read all that the cluster had when it came. */
    void keepUp() {
        if (peers.latest() == null) seedCluster();
        catchUp();
        if (seed != null && !says(seed.version())) {
            live.engine()
                    .report(
                            Severity.WARN,
                            "The cluster's flow differs from the one that this node was started with, which is left as it"
                                    + " is and does not run. To make it the cluster's, use \"millrace apply\".");
        }
        seed = null;
        tellOfStops();
    }

    @Override
    public void reach(long revision) {
        long deadline = System.nanoTime() + LONGEST_LAG.toNanos();
        for (catchUp(); live.current().revision() < revision && System.nanoTime() < deadline; catchUp())
            LockSupport.parkNanos(5_000_000);
    }

    @Override
    public Outcome change(Version proposed, Supplier<YamlFile> base, SharedFlow.Cause cause, LongConsumer taken) {
        peers.requireReach();
        Snapshot before = live.current();
        LiveFlow.Prepared edit = live.prepare(proposed, () -> selfContained(base.get()));
        if (edit == null) return new Outcome(before, before, List.of());
        var stranding =
                new Stranding(before.review().runnable(), edit.after().review().runnable());
        stranding.refuse(peers.controls(null)::status);
        Snapshot after = edit.after();
        SharedFlow next = shared(after, cause);
        while (!peers.propose(applied, next, stranding.remains())) {
            catchUp();
            if (live.current().revision() != before.revision())
                throw Refusal.conflict(
                        "The flow has been changed on another node at the same moment. Read it again, and repeat the change.");
            // Only steps were started or stopped in between.
            after = LiveFlow.succeeding(live.current(), after);
            next = shared(after, cause);
        }
        try {
            live.adopt(after, edit.saved().file(), taken);
        } catch (Refusal e) {
            throw new Refusal(
                    503, "The cluster has taken the edit, and this node follows as soon as it can. " + e.getMessage());
        }
        applied = next;
        return new Outcome(before, after, edit.saved().notes());
    }

    @Override
    public Snapshot start(Set<String> ids) {
        shareRunning(running -> running.addAll(ids));
        untold.removeAll(ids);
        catchUp();
        return live.start(
                ids.stream().filter(live.current().running()::contains).collect(Collectors.toSet()));
    }

    /** This node's steps stop whether or not the others can be told. */
    @Override
    public Snapshot stop(Set<String> ids) {
        untold.addAll(ids);
        try {
            return live.stop(ids);
        } finally {
            try {
                tellOfStops();
            } catch (Refusal e) {
                live.engine()
                        .report(
                                Severity.WARN,
                                "Steps have been stopped on this node only. The others follow when Kafka is back.");
                peers.catchUpLater();
            }
        }
    }

    private void tellOfStops() {
        if (untold.isEmpty()) return;
        shareRunning(running -> running.removeAll(untold));
        untold.clear();
    }

    private void shareRunning(Consumer<Set<String>> change) {
        peers.requireReach();
        for (SharedFlow latest = peers.latest(); latest != null; latest = peers.latest()) {
            var running = new HashSet<>(latest.running());
            change.accept(running);
            if (running.equals(latest.running())
                    || peers.propose(latest, latest.withRunning(running), Peers.Remains.NONE)) return;
        }
    }

    private void catchUp() {
        SharedFlow latest = peers.latest();
        if (latest == null
                || (latest.equals(applied) && live.current().running().equals(running(latest, live.current())))) return;
        Snapshot before = live.current();
        if (!shared(before, latest.cause()).withRunning(latest.running()).equals(latest)) adopt(latest, before);
        Set<String> meant = running(latest, live.current());
        Set<String> stopping = LiveFlow.without(live.current().running(), meant);
        if (!stopping.isEmpty()) live.stop(stopping);
        live.reloadInnerFlows(LiveFlow.without(meant, live.current().running()).stream()
                .filter(id -> live.current().index().find(id).isPresent())
                .toList());
        Set<String> starting =
                LiveFlow.without(running(latest, live.current()), live.current().running());
        if (!starting.isEmpty()) live.start(starting);
        applied = latest;
    }

    private void adopt(SharedFlow latest, Snapshot before) {
        YamlFile yaml = Workspace.refusing(() -> YamlFile.of(live.yaml().path(), latest.text()));
        Version version = new Version(
                        Opening.EMPTY, SecretBox.secrets(latest.secrets()), latest.disabledServices(), latest.text())
                .followedBy(yaml.flow(), catalog);
        Snapshot after = live.judged(latest.revision(), version);
        boolean isNext = applied != null && latest.revision() == before.revision() + 1;
        live.adopt(after.withRunning(running(latest, after)), yaml, revision -> {
            // Undo must not take back more than the one change that it names.
            if (isNext)
                history.follow(
                        new History.PastChange(
                                revision,
                                clock.instant(),
                                latest.cause().user(),
                                latest.cause().description(),
                                false),
                        latest.cause().direction(),
                        before.version(),
                        version);
            else history.clear();
        });
    }

    private Set<String> running(SharedFlow shared, Snapshot flow) {
        return new Steps(flow).goingOn(LiveFlow.without(shared.running(), untold), id -> false);
    }

    /** A copy from an earlier life of the cluster has all its edits, and so comes before the file. */
    private void seedCluster() {
        Snapshot first = live.current();
        if (first.revision() == 1) {
            Seed given = seed;
            LiveFlow.Prepared edit = given == null
                    ? null
                    : live.prepare(
                            given.version(), () -> selfContained(given.opening().yaml()));
            if (given == null || edit == null) return;
            first = edit.after().withRunning(given.opening().running(new Steps(edit.after())));
        }
        if (peers.propose(null, shared(first, new SharedFlow.Cause("", "Found the cluster", null)), Peers.Remains.NONE))
            live.engine().report(Severity.INFO, "The cluster had no flow, and has taken this node's.");
    }

    private boolean says(Version other) {
        Version own = live.current().version();
        var writer = new YamlWriter(catalog);
        return own.secrets().equals(other.secrets())
                && writer.writeKeepingIds(own.flow())
                        .text()
                        .equals(writer.writeKeepingIds(other.flow()).text());
    }

    /** The other nodes have no files for it to include. */
    private YamlFile selfContained(YamlFile file) {
        if (file.equals(live.yaml())) return file;
        Path copy = live.yaml().path();
        try {
            YamlReader.read(copy.toString(), file.text().getBytes(UTF_8));
            return YamlFile.of(copy, file.text());
        } catch (UnreadableFlowException includes) {
            return YamlFile.of(
                    copy,
                    new YamlWriter(catalog)
                            .writeKeepingIds(StoredSecrets.leftOutOf(file.flow()))
                            .text());
        }
    }

    private static SharedFlow shared(Snapshot flow, SharedFlow.Cause cause) {
        return new SharedFlow(
                flow.revision(),
                cause,
                flow.text(),
                SecretBox.entries(flow.version().secrets()),
                flow.disabledServices(),
                flow.running());
    }
}
