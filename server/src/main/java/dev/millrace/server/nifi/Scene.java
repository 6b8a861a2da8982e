package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Severity;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.server.flow.ContextView;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.flow.FlowView;
import dev.millrace.server.http.Request;
import dev.millrace.server.workspace.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The flow as it is between two changes, by the ids that NiFi's clients use. */
final class Scene {
    private final Snapshot source;
    private final FlowView flow;
    private final Set<String> running;
    private final Set<String> invalid;
    private final Map<String, ElementView> byId = new HashMap<>();
    private final Map<String, ElementView> byUuid = new HashMap<>();
    private final Map<String, List<ElementView>> children = new HashMap<>();

    Scene(Snapshot source, FlowView flow) {
        this.source = source;
        this.flow = flow;
        this.running = source.running();
        this.invalid = source.review().runnable().nodes().stream()
                .filter(node -> node.enabled() && !node.valid())
                .map(NodePlan::id)
                .collect(Collectors.toSet());
        for (ElementView element : flow.elements()) {
            byId.put(element.id(), element);
            byUuid.put(Uuids.of(element.id()), element);
            if (element.groupId() != null)
                children.computeIfAbsent(element.groupId(), id -> new ArrayList<>())
                        .add(element);
        }
    }

    Snapshot source() {
        return source;
    }

    List<ContextView> contexts() {
        return flow.contexts();
    }

    ElementView root() {
        return get(flow.rootId());
    }

    /** @param id Millrace's own */
    ElementView get(String id) {
        return requireNonNull(byId.get(id), id);
    }

    Optional<ElementView> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<ElementView> withUuid(String uuid) {
        return uuid.equals("root") ? Optional.of(root()) : Optional.ofNullable(byUuid.get(uuid));
    }

    /** The element that a request's path names. */
    ElementView named(Request request, Kind kind) {
        String uuid = request.path("id");
        return withUuid(uuid).filter(kind::holds).orElseThrow(() -> kind.missing(uuid));
    }

    List<ElementView> children(ElementView group, Kind kind) {
        return children.getOrDefault(group.id(), List.of()).stream()
                .filter(kind::holds)
                .toList();
    }

    /** At any depth, the element itself included. */
    List<ElementView> within(ElementView element, Predicate<ElementView> wanted) {
        return source.index().within(element.id()).stream()
                .map(inner -> get(inner.id()))
                .filter(wanted)
                .toList();
    }

    /** As NiFi spells it. */
    String state(ElementView element) {
        if (!element.enabled()) return "DISABLED";
        if (Kind.SERVICE.holds(element)) return "ENABLED";
        return running.contains(element.id()) ? "RUNNING" : "STOPPED";
    }

    String runStatus(ElementView step) {
        if (!step.enabled()) return "Disabled";
        if (!errors(step).isEmpty()) return "Invalid";
        return running.contains(step.id()) ? "Running" : "Stopped";
    }

    List<String> errors(ElementView element) {
        List<String> own = element.problems().stream()
                .filter(problem -> problem.severity() == Severity.ERROR)
                .map(problem -> "'" + requireNonNullElse(problem.property(), element.name()) + "' is invalid: "
                        + problem.message())
                .toList();
        return own.isEmpty() && invalid.contains(element.id())
                ? List.of("Its group, one of its connections or a service that it uses has an error.")
                : own;
    }

    /** What makes a new revision of it: its settings and its state, and not what follows from other elements. */
    Object essence(ElementView element) {
        ElementView.Routing routing = element.routing();
        return Arrays.asList(
                element.groupId(),
                element.name(),
                element.comments(),
                element.position(),
                element.style(),
                element.options(),
                element.component(),
                routing == null ? null : List.of(routing.terminated(), routing.retried()),
                element.link(),
                element.note(),
                element.parameterContext(),
                state(element));
    }

    static Object essence(ContextView context) {
        return List.of(
                context.name(),
                context.description(),
                context.inherits(),
                context.parameters().stream()
                        .filter(each -> !each.typed())
                        .map(each -> Arrays.asList(
                                each.name(), each.value(), each.sensitive(), each.stored(), each.description()))
                        .toList());
    }
}
