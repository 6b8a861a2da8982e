package dev.millrace.server.workspace;

import dev.millrace.api.Severity;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.RefusedException;
import dev.millrace.engine.run.Causes;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.stateless.ExecuteStateless;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.server.http.Refusal;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the engine, the files and the current snapshot in step. Any thread may read it; the workspace lets one at a time
 * change it.
 */
final class LiveFlow implements Authority {
    private final Catalog catalog;
    private final Reviewer reviewer;
    private final FlowStore store;
    private final Engine engine;
    private final List<Consumer<Snapshot>> listeners = new CopyOnWriteArrayList<>();
    private volatile Snapshot current;
    private YamlFile yaml;

    /** Locks the data folder, and runs what is meant to run. A cluster's node opens the engine itself, once it is up to date. */
    LiveFlow(Opening opening, Reviewer reviewer, Catalog catalog, EngineOptions options) throws IOException {
        this.catalog = catalog;
        this.reviewer = reviewer;
        this.store = opening.store();
        this.yaml = opening.yaml();
        var first =
                new Snapshot(opening.revision(), opening.version(), reviewer.judge(opening.version(), null), Set.of());
        this.current = first.withRunning(opening.running(new Steps(first)));
        this.engine = new Engine(first.review().runnable(), options);
        boolean isAlone = options.cluster() == null;
        BiConsumer<Severity, String> say = (severity, message) ->
                options.listener().bulletin(new Bulletin(options.clock().instant(), severity, "", "", message));
        try {
            Optional<Opening.Unfinished> unfinished = isAlone ? opening.unfinished() : Optional.empty();
            opening.save(current);
            try {
                unfinished.ifPresent(edit -> change(edit.version(), edit::yaml, revision -> {}));
            } catch (Refusal e) {
                say.accept(
                        Severity.WARN,
                        "The edit that was under way when the server ended is dropped. " + e.getMessage());
            }
            store.discard();
            opening.notes().forEach(note -> say.accept(Severity.INFO, note));
            current.review().errors().forEach(problem -> say.accept(Severity.WARN, problem.toString()));
            if (isAlone) engine.open();
            engine.startSteps(current.running());
        } catch (IOException | RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    Snapshot current() {
        return current;
    }

    Engine engine() {
        return engine;
    }

    /** The text of the current version. */
    YamlFile yaml() {
        return yaml;
    }

    AutoCloseable onChange(Consumer<Snapshot> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** A change that has been reviewed and written out, and has had no effect yet. */
    record Prepared(Snapshot after, YamlWriter.Saved saved) {}

    /** Nobody else changes the flow. */
    @Override
    public void reach(long revision) {}

    @Override
    public Outcome change(Version proposed, Supplier<YamlFile> base, SharedFlow.Cause cause, LongConsumer taken) {
        return change(proposed, base, taken);
    }

    /** Null if it changes nothing. */
    @Nullable
    Prepared prepare(Version proposed, Supplier<YamlFile> base) {
        Snapshot before = current;
        // Each of the two takes about a third of an edit to a large flow.
        CompletableFuture<YamlWriter.Saved> writing = CompletableFuture.supplyAsync(
                () -> Workspace.refusing(() -> new YamlWriter(catalog).saveOver(base.get(), proposed.flow())),
                Thread::startVirtualThread);
        Reviewer.Verdict verdict = reviewer.judge(proposed, before);
        YamlWriter.Saved saved = await(writing);
        Version version = proposed.withText(saved.file().text());
        if (version.equals(before.version())) return null;
        return new Prepared(succeeding(before, new Snapshot(before.revision() + 1, version, verdict, Set.of())), saved);
    }

    /** With nothing running. */
    Snapshot judged(long revision, Version version) {
        return new Snapshot(revision, version, reviewer.judge(version, current), Set.of());
    }

    /** The edited flow, running what is meant to run after the edit. */
    static Snapshot succeeding(Snapshot before, Snapshot edited) {
        return edited.withRunning(new Steps(edited)
                .goingOn(before.running(), id -> before.index().find(id).isEmpty()));
    }

    /** Gives effect to what the cluster has agreed on, whatever the copy's file holds and whichever queues it strands. */
    void adopt(Snapshot after, YamlFile text, LongConsumer taken) {
        store.accept(SharedFile.hash(Workspace.refusing(store::content)));
        take(after, text, engine::adopt, taken);
    }

    private Outcome change(Version proposed, Supplier<YamlFile> base, LongConsumer taken) {
        Snapshot before = current;
        Prepared edit = prepare(proposed, base);
        if (edit == null) return new Outcome(before, before, List.of());
        take(edit.after(), edit.saved().file(), engine::apply, taken);
        return new Outcome(before, edit.after(), edit.saved().notes());
    }

    /** The one path of every change. */
    private void take(Snapshot after, YamlFile text, Consumer<Plan> applying, LongConsumer taken) {
        try {
            stageAndApply(current, after, applying);
        } catch (IOException e) {
            throw Refusal.conflict("The flow cannot be saved, so it has not changed: " + Causes.describe(e));
        }
        try {
            store.commit(after);
        } catch (IOException | Refusal e) {
            throw new Refusal(500, "The edit has taken effect, but could not be saved: " + Causes.describe(e));
        } finally {
            yaml = text;
            taken.accept(after.revision());
            publish(after);
        }
    }

    /** As in NiFi, an ExecuteStateless that is about to start gets the newest version of the flow that it runs. */
    void reloadInnerFlows(Collection<String> selected) {
        Snapshot before = current;
        List<String> ids = selected.stream()
                .flatMap(id -> before.index().within(before.element(id).id()).stream())
                .map(Element::id)
                .filter(id -> before.review().steps().get(id) instanceof ExecuteStateless
                        && !before.running().contains(id))
                .toList();
        if (ids.isEmpty()) return;
        ids.forEach(reviewer::forgetInnerFlow);
        var stopped =
                new Snapshot(before.revision(), before.version(), reviewer.judge(before.version(), before), Set.of());
        Snapshot after = stopped.withRunning(new Steps(stopped).goingOn(before.running(), id -> false));
        try {
            engine.apply(after.review().runnable());
        } catch (RefusedException e) {
            throw Refusal.conflict(String.valueOf(e.getMessage()));
        }
        publish(after);
    }

    @Override
    public Snapshot start(Set<String> ids) {
        Snapshot next = current.withRunning(
                Stream.concat(current.running().stream(), ids.stream()).collect(Collectors.toSet()));
        remember(next);
        engine.startSteps(ids);
        return publish(next);
    }

    /** They stop even if that cannot be saved, as on a full disk. */
    @Override
    public Snapshot stop(Set<String> ids) {
        engine.stopSteps(ids);
        Snapshot next = publish(current.withRunning(without(current.running(), ids)));
        remember(next);
        return next;
    }

    private void stageAndApply(Snapshot before, Snapshot after, Consumer<Plan> applying) throws IOException {
        // Stopped first, or a step that joins a running stateless group would run with it.
        Set<String> stopping = without(before.running(), after.running());
        stopping.removeIf(id -> after.index().find(id).isEmpty());
        try {
            store.stage(after);
            if (!stopping.isEmpty()) engine.stopSteps(stopping);
            applying.accept(after.review().runnable());
        } catch (IOException | RuntimeException e) {
            engine.startSteps(stopping);
            store.discard();
            if (e instanceof RefusedException) throw Refusal.conflict(String.valueOf(e.getMessage()));
            throw e;
        }
        Set<String> starting = without(after.running(), before.running());
        if (!starting.isEmpty()) engine.startSteps(starting);
    }

    private Snapshot publish(Snapshot next) {
        current = next;
        listeners.forEach(listener -> listener.accept(next));
        return next;
    }

    private void remember(Snapshot next) {
        try {
            store.remember(next);
        } catch (IOException e) {
            throw new Refusal(500, "What runs cannot be saved in the data folder: " + Causes.describe(e));
        }
    }

    private static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        }
    }

    static Set<String> without(Set<String> all, Set<String> others) {
        return all.stream().filter(id -> !others.contains(id)).collect(Collectors.toCollection(HashSet::new));
    }
}
