package dev.millrace.server.workspace;

import dev.millrace.engine.Controls;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.RefusedException;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.edit.EditException;
import dev.millrace.flow.edit.FlowEditor;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.stateless.FlowRegistry;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.server.http.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The flow that a server runs, and the one path that every change of it takes: a new flow value is reviewed, handed to
 * the engine, saved and published. Any thread may use it. What it will not do is a {@link Refusal}, and then nothing has
 * changed.
 */
public final class Workspace implements Closeable {
    /** In place of a revision, for a change that is right whatever the flow has become. */
    public static final long ANY_REVISION = -1;

    private static final char NODE_MARK = '~';

    private final Catalog catalog;
    private final Clock clock;
    private final Reviewer reviewer;
    private final FlowStore store;
    private final LiveFlow live;
    private final Authority authority;
    private final @Nullable Peers peers;
    private final History history = new History();

    /**
     * Locks the data folder, and runs what is meant to run.
     *
     * @param flowFile null for the flow that the data folder last ran, or else an empty one
     * @param parameters values that take the place of the flow's own, and are not saved
     * @param registry where ExecuteStateless finds the flows that it names by bucket
     */
    public Workspace(
            @Nullable Path flowFile,
            Map<String, String> parameters,
            Catalog catalog,
            EngineOptions options,
            @Nullable FlowRegistry registry)
            throws IOException {
        this(flowFile, parameters, catalog, options, registry, null);
    }

    /** @param peers null for a server on its own. In a cluster the file and the parameters only seed one that has no flow */
    public Workspace(
            @Nullable Path flowFile,
            Map<String, String> parameters,
            Catalog catalog,
            EngineOptions options,
            @Nullable FlowRegistry registry,
            @Nullable Peers peers)
            throws IOException {
        String key = System.getenv(SecretBox.VARIABLE);
        var given = new Opening(flowFile, options.dataFolder().resolve("flow"), catalog, key);
        var overrides = new Overrides(parameters, given.version().flow());
        Opening opening = peers == null ? given : new Opening(null, peers.folder(), catalog, key);
        this.peers = peers;
        this.catalog = catalog;
        this.clock = options.clock();
        this.reviewer = new Reviewer(
                catalog, clock, peers == null ? overrides : new Overrides(Map.of(), Opening.EMPTY), registry);
        this.store = opening.store();
        this.live = new LiveFlow(opening, reviewer, catalog, options);
        this.authority = peers == null
                ? live
                : new Replica(
                        peers,
                        live,
                        history,
                        catalog,
                        clock,
                        given.isBlank()
                                ? null
                                : new Replica.Seed(
                                        given,
                                        given.version()
                                                .followedBy(
                                                        overrides.writtenInto(
                                                                given.version().flow()),
                                                        catalog)));
    }

    public Snapshot current() {
        return live.current();
    }

    /** For watching, and for queues. Change the flow, and start and stop steps, through the workspace. */
    public Engine engine() {
        return live.engine();
    }

    /** @param node in a cluster, the id or the name of one; null for all together */
    public Controls controls(@Nullable String node) {
        return peers == null ? engine() : peers.controls(node);
    }

    /** The id of something that only this node has, such as an event, by which any node of a cluster can find it. */
    public String withNode(String id) {
        return peers == null ? id : engine().nodeId() + NODE_MARK + id;
    }

    /** The node that {@link #withNode} has put into an id. */
    public static Optional<String> nodeIn(String id) {
        int mark = id.indexOf(NODE_MARK);
        return mark < 0 ? Optional.empty() : Optional.of(id.substring(0, mark));
    }

    public static String withoutNode(String id) {
        return id.substring(id.indexOf(NODE_MARK) + 1);
    }

    /** In a cluster, takes what other nodes have changed. */
    public synchronized void keepUp() {
        if (authority instanceof Replica replica) replica.keepUp();
    }

    public Catalog catalog() {
        return catalog;
    }

    public History history() {
        return history;
    }

    /** The YAML file that the flow is saved in. */
    public Path file() {
        return store.path();
    }

    /** The listener hears of each edit, start and stop, in order, and must be quick. Closing what is returned ends that. */
    public AutoCloseable onChange(Consumer<Snapshot> listener) {
        return live.onChange(listener);
    }

    /** An editor whose new elements get no id under which a removed step has left state. */
    public FlowEditor editor(Flow flow) {
        return new FlowEditor(
                flow,
                id -> !engine().state(id).isEmpty()
                        || (peers != null && peers.remains().steps().contains(id)));
    }

    /**
     * Changes the flow. The new one need not be valid. Secrets may be written into it, in sensitive properties and
     * parameters: they are taken out and stored. A sensitive parameter without a value keeps what is stored for it.
     */
    public synchronized Outcome edit(long revision, String user, String description, UnaryOperator<Flow> change) {
        check(revision);
        return record(user, description, following(current(), change), live.yaml());
    }

    /** Takes another flow in place of this one. YAML becomes the file as it is, but for any secret in it. */
    public synchronized Outcome replace(long revision, String user, String name, byte[] content) {
        check(revision);
        // Somebody has edited the file itself, and now applies it.
        if (store.holds(content)) return reload(user);
        YamlFile text = yamlIn(name, content);
        return record(
                user,
                "Apply " + name,
                following(current(), flow -> text == null ? FlowReader.read(name, content) : text.flow()),
                text == null ? live.yaml() : text);
    }

    /** What {@link #replace} would make of the flow. Nothing changes. */
    public Snapshot tryReplace(String name, byte[] content) {
        return tryEdit(flow -> {
            YamlFile text = yamlIn(name, content);
            return text == null ? FlowReader.read(name, content) : text.flow();
        });
    }

    /** What {@link #edit} would make of the flow. Nothing changes, and its components must not be started or called. */
    public Snapshot tryEdit(UnaryOperator<Flow> change) {
        Snapshot base = current();
        Version version = following(base, change);
        return new Snapshot(base.revision(), version, reviewer.judge(version, base), Set.of());
    }

    /** As {@link #tryEdit}, with components that share nothing with those that run, as a preview needs. */
    public Review rehearse(UnaryOperator<Flow> change) {
        return reviewer.review(following(current(), change), null);
    }

    /** Takes what the flow's file says now, after somebody else has changed it. */
    public synchronized Outcome reload(String user) {
        FlowStore.Read read = refusing(store::read);
        String seen = store.accepted();
        Snapshot before = current();
        store.accept(read.hash());
        try {
            return record(
                    user,
                    "Reload the file",
                    following(before, flow -> read.yaml().flow()),
                    read.yaml());
        } catch (Refusal e) {
            if (current().equals(before)) store.accept(seen);
            throw e;
        }
    }

    /** Enables or disables steps, ports and services. A group stands for its steps and ports. What is disabled stops. */
    public synchronized Outcome setEnabled(String user, Collection<String> ids, boolean enabled) {
        check(ANY_REVISION);
        ids.forEach(current()::element);
        String description =
                (enabled ? "Enable " : "Disable ") + current().index().describe(ids);
        return record(user, description, current().version().switched(ids, enabled), live.yaml());
    }

    public synchronized Outcome undo(long revision) {
        return travel(revision, History.Direction.UNDO);
    }

    public synchronized Outcome redo(long revision) {
        return travel(revision, History.Direction.REDO);
    }

    /** Starts the valid ones of these steps, and of those in these groups. */
    public synchronized Snapshot start(Collection<String> ids) {
        check(ANY_REVISION);
        live.reloadInnerFlows(ids);
        return authority.start(new Steps(current()).toStart(ids));
    }

    /** Starts the valid ones of the processors that a change has added. */
    public synchronized Outcome startNew(Outcome change) {
        check(change.after().revision());
        Snapshot after = start(new Steps(current())
                .validAmong(id -> change.before().index().find(id).isEmpty()));
        return new Outcome(change.before(), after, change.notes());
    }

    /** Stops these steps, and those in these groups. Their runs in hand go on to their end. */
    public synchronized Snapshot stop(Collection<String> ids) {
        return authority.stop(new Steps(current()).toStop(ids));
    }

    /** Lets stopped steps fire once each. */
    public synchronized Snapshot runOnce(Collection<String> ids) {
        var steps = new Steps(current());
        for (String id : ids) {
            steps.checkCanRun(id);
            if (current().running().contains(id))
                throw Refusal.conflict(current().index().describe(id) + " is running. Stop it first.");
        }
        ids.forEach(controls(null)::runOnce);
        return current();
    }

    /** Stops steps and interrupts their calls, whose data stays queued. It does not wait for an edit that they hold up. */
    public Snapshot terminate(Collection<String> ids) {
        controls(null).terminate(new Steps(current()).toStop(ids));
        return stop(ids);
    }

    /** What a step remembers between runs. */
    public Map<String, String> state(String id, @Nullable String node) {
        return controls(node).state(current().element(id).id());
    }

    public synchronized void clearState(String id) {
        new Steps(current()).node(id);
        try {
            controls(null).clearState(id);
        } catch (RefusedException e) {
            throw Refusal.conflict(String.valueOf(e.getMessage()));
        }
    }

    /** Finishes the runs in hand. What ran runs again in the next workspace. */
    @Override
    public synchronized void close() throws IOException {
        engine().close();
    }

    private void check(long revision) {
        authority.reach(revision);
        if (revision == ANY_REVISION || revision == current().revision()) return;
        throw Refusal.conflict("The flow has changed: this is based on revision " + revision + ", and it is now at "
                + current().revision() + ". Read it again, and repeat the change.");
    }

    private Version following(Snapshot base, UnaryOperator<Flow> change) {
        return base.version().followedBy(refusing(() -> change.apply(base.flow())), catalog);
    }

    private @Nullable YamlFile yamlIn(String name, byte[] content) {
        try {
            return FlowReader.isYaml(name, content) ? YamlFile.of(store.path(), content) : null;
        } catch (UnreadableFlowException e) {
            // It is read in the place of the flow's file, for the sake of its includes, but its author knows it by this
            // name.
            throw Refusal.badRequest(String.valueOf(e.getMessage()).replace(store.path() + ":", name + ":"));
        }
    }

    private Outcome record(String user, String description, Version next, YamlFile base) {
        Version before = current().version();
        return authority.change(
                next,
                () -> base,
                new SharedFlow.Cause(user, description, null),
                revision -> history.add(
                        new History.PastChange(revision, clock.instant(), user, description, false), before));
    }

    private Outcome travel(long revision, History.Direction direction) {
        check(revision);
        Version left = current().version();
        Version target = history.target(direction);
        String what = direction == History.Direction.UNDO ? "Undo " + history.undoable() : "Redo " + history.redoable();
        return authority.change(
                target,
                () -> YamlFile.of(store.path(), target.text()),
                new SharedFlow.Cause("", what, direction),
                made -> history.step(direction, left));
    }

    static <T extends @Nullable Object> T refusing(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (EditException | UnreadableFlowException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
