package dev.millrace.server.workspace;

import dev.millrace.api.Severity;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.RefusedException;
import dev.millrace.engine.run.Causes;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Element;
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

/**
 * Keeps the engine, the files and the current snapshot in step. Any thread may read it; the workspace lets one at a time
 * change it.
 */
final class LiveFlow {
    private final Catalog catalog;
    private final Reviewer reviewer;
    private final FlowStore store;
    private final Engine engine;
    private final List<Consumer<Snapshot>> listeners = new CopyOnWriteArrayList<>();
    private volatile Snapshot current;
    private YamlFile yaml;

    /** Locks the data folder, and runs what is meant to run. */
    LiveFlow(Opening opening, Reviewer reviewer, Catalog catalog, EngineOptions options) throws IOException {
        this.catalog = catalog;
        this.reviewer = reviewer;
        this.store = opening.store();
        this.yaml = opening.yaml();
        var first =
                new Snapshot(opening.revision(), opening.version(), reviewer.judge(opening.version(), null), Set.of());
        this.current = first.withRunning(opening.running(new Steps(first)));
        this.engine = new Engine(first.review().runnable(), options);
        BiConsumer<Severity, String> say = (severity, message) ->
                options.listener().bulletin(new Bulletin(options.clock().instant(), severity, "", "", message));
        try {
            Optional<Opening.Unfinished> unfinished = opening.unfinished();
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
            engine.open();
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

    /**
     * The one path of every change.
     *
     * @param base the text that the flow is saved over
     * @param taken told the new revision once the engine has it, before anybody else is
     */
    Outcome change(Version proposed, Supplier<YamlFile> base, LongConsumer taken) {
        Snapshot before = current;
        // Each of the two takes about a third of an edit to a large flow.
        CompletableFuture<YamlWriter.Saved> writing = CompletableFuture.supplyAsync(
                () -> Workspace.refusing(() -> new YamlWriter(catalog).saveOver(base.get(), proposed.flow())),
                Thread::startVirtualThread);
        Reviewer.Verdict verdict = reviewer.judge(proposed, before);
        YamlWriter.Saved saved = await(writing);
        Version version = proposed.withText(saved.file().text());
        if (version.equals(before.version())) return new Outcome(before, before, List.of());

        var stopped = new Snapshot(before.revision() + 1, version, verdict, Set.of());
        Snapshot after = stopped.withRunning(new Steps(stopped)
                .goingOn(before.running(), id -> before.index().find(id).isEmpty()));
        try {
            stageAndApply(before, after);
        } catch (IOException e) {
            throw Refusal.conflict("The flow cannot be saved, so it has not changed: " + Causes.describe(e));
        }
        try {
            store.commit(after);
        } catch (IOException | Refusal e) {
            throw new Refusal(500, "The edit has taken effect, but could not be saved: " + Causes.describe(e));
        } finally {
            yaml = saved.file();
            taken.accept(after.revision());
            publish(after);
        }
        return new Outcome(before, after, saved.notes());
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

    Snapshot start(Set<String> ids) {
        Snapshot next = current.withRunning(
                Stream.concat(current.running().stream(), ids.stream()).collect(Collectors.toSet()));
        remember(next);
        engine.startSteps(ids);
        return publish(next);
    }

    /** They stop even if that cannot be saved, as on a full disk. */
    Snapshot stop(Set<String> ids) {
        engine.stopSteps(ids);
        Snapshot next = publish(current.withRunning(without(current.running(), ids)));
        remember(next);
        return next;
    }

    private void stageAndApply(Snapshot before, Snapshot after) throws IOException {
        // Stopped first, or a step that joins a running stateless group would run with it.
        Set<String> stopping = without(before.running(), after.running());
        stopping.removeIf(id -> after.index().find(id).isEmpty());
        try {
            store.stage(after);
            if (!stopping.isEmpty()) engine.stopSteps(stopping);
            engine.apply(after.review().runnable());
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

    private static Set<String> without(Set<String> all, Set<String> others) {
        return all.stream().filter(id -> !others.contains(id)).collect(Collectors.toCollection(HashSet::new));
    }
}
