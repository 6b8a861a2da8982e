package dev.millrace.server.flow;

import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.edit.ParameterKey;
import dev.millrace.flow.edit.ParameterUse;
import dev.millrace.flow.edit.TypedSecrets;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.server.workspace.Outcome;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a workspace's flow, and how it has changed. Each revision is described once. */
public final class FlowViews {
    private record Described(
            long revision, Map<String, ElementView> elements, List<ContextView> contexts, List<ProblemView> problems) {}

    private final Workspace workspace;
    private final Map<ComponentType, List<String>> usualRoutes = new ConcurrentHashMap<>();
    private @Nullable Described latest;

    public FlowViews(Workspace workspace) {
        this.workspace = workspace;
    }

    public FlowView whole() {
        Snapshot snapshot = workspace.current();
        Described described = describe(snapshot);
        return new FlowView(
                snapshot.revision(),
                snapshot.index().rootId(),
                workspace.file().toString(),
                List.copyOf(described.elements.values()),
                described.contexts,
                Running.of(snapshot).running(),
                described.problems,
                workspace.history().undoable(),
                workspace.history().redoable());
    }

    public FlowChange change(Outcome outcome) {
        return change(outcome, Map.of(), List.of());
    }

    /** @param notes what the user should know, besides what the outcome says */
    public FlowChange change(Outcome outcome, Map<String, String> refs, List<String> notes) {
        Described before = describe(outcome.before());
        Described after = describe(outcome.after());
        return new FlowChange(
                after.revision,
                after.elements.values().stream()
                        .filter(element -> !element.equals(before.elements.get(element.id())))
                        .toList(),
                onlyIn(before, after),
                onlyIn(after, before),
                refs,
                after.contexts.equals(before.contexts) ? null : after.contexts,
                Running.of(outcome.after()).running(),
                after.problems,
                Stream.concat(notes.stream(), outcome.notes().stream()).toList(),
                workspace.history().undoable(),
                workspace.history().redoable());
    }

    /** One element of a flow that has only been tried. */
    ElementView element(Snapshot tried, String id) {
        return elementViews(tried).of(tried.element(id));
    }

    private synchronized Described describe(Snapshot snapshot) {
        if (latest != null && latest.revision == snapshot.revision()) return latest;
        ElementViews views = elementViews(snapshot);
        var elements = new LinkedHashMap<String, ElementView>();
        for (Element element : snapshot.index().all()) elements.put(element.id(), views.of(element));
        var described = new Described(snapshot.revision(), elements, contexts(snapshot), views.otherProblems());
        if (latest == null || latest.revision < described.revision) latest = described;
        return described;
    }

    private ElementViews elementViews(Snapshot snapshot) {
        return new ElementViews(
                snapshot, workspace.catalog(), type -> usualRoutes.computeIfAbsent(type, this::documentedRoutes));
    }

    /** Without those in brackets, which stand for names that users give. */
    private List<String> documentedRoutes(ComponentType type) {
        return workspace.catalog().describe(type).routes().keySet().stream()
                .filter(name -> !name.startsWith("("))
                .toList();
    }

    private static List<ContextView> contexts(Snapshot snapshot) {
        var use = new ParameterUse(snapshot.flow());
        List<Group> groups = snapshot.index().all(Group.class);
        return snapshot.flow().contexts().stream()
                .map(context -> new ContextView(
                        context.name(),
                        context.description(),
                        context.inherited(),
                        context.parameters().stream()
                                .map(each ->
                                        parameter(each, new ParameterKey(context.name(), each.name()), snapshot, use))
                                .toList(),
                        groups.stream()
                                .filter(group -> context.name().equals(group.parameterContext()))
                                .map(Group::id)
                                .toList()))
                .toList();
    }

    private static ContextView.ParameterView parameter(
            Parameter parameter, ParameterKey key, Snapshot snapshot, ParameterUse use) {
        Parameter.Source source = parameter.source();
        return new ContextView.ParameterView(
                parameter.name(),
                parameter.value(),
                parameter.sensitive(),
                snapshot.isStored(key),
                snapshot.isOverridden(parameter),
                TypedSecrets.isTyped(parameter),
                parameter.description(),
                source == null ? null : source.variable(),
                source == null ? null : source.file(),
                use.usersOf(key));
    }

    private static List<String> onlyIn(Described one, Described other) {
        return one.elements.keySet().stream()
                .filter(id -> !other.elements.containsKey(id))
                .toList();
    }
}
