package dev.millrace.flow.check;

import dev.millrace.api.Gatherer;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.NodePlan.Kind;
import dev.millrace.flow.plan.Recipe;
import dev.millrace.flow.plan.Scheduling;
import dev.millrace.flow.plan.StatelessHost;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A processor, port or funnel while its flow is being checked. */
final class Node {
    private final String id;
    private final Element element;
    private final Scope scope;
    private final String type;
    private final Subject subject;
    private final Kind kind;
    private final boolean enabled;
    private final Set<Route> connected = new HashSet<>();
    private boolean fed;
    private boolean loops;
    private boolean leadsOn;
    private @Nullable Class<?> stepClass;
    private @Nullable Step step;
    private @Nullable Recipe recipe;
    private boolean spoiled;

    Node(String id, Element element, Scope scope, Components components) {
        this.id = id;
        this.element = element;
        this.scope = scope;
        this.type = switch (element) {
            case ProcessorSpec processor -> components.typeName(processor.configuration());
            case Port port -> port.direction() == Port.Direction.INPUT ? "input port" : "output port";
            default -> "funnel";
        };
        this.subject = scope.subjectOf(element, type);
        this.kind =
                element instanceof Port port ? kindOf(port) : element instanceof Funnel ? Kind.FUNNEL : Kind.PROCESSOR;
        this.enabled = scope.isEnabled() && subject.read(element.options(), Option.STATE) != Option.State.DISABLED;
        if (enabled && element instanceof ProcessorSpec processor) {
            ComponentType component = components.load(processor.configuration(), Step.class, subject);
            if (component != null) {
                stepClass = component.load();
                Made made = components.make(id, component, processor.configuration(), scope, subject);
                if (made != null) {
                    step = (Step) made.component();
                    recipe = made.recipe();
                }
            } else {
                components.checkServicesOf(processor.configuration(), scope, subject);
            }
        }
    }

    private Kind kindOf(Port port) {
        if (port.direction() == Port.Direction.INPUT) return Kind.INPUT_PORT;
        // As in NiFi, only the ports of the outermost stateless group can fail its run.
        boolean fails = subject.read(port.options(), Port.ROLE) == Port.Role.FAILURE && scope.isStatelessRoot();
        return fails ? Kind.FAILURE_PORT : Kind.OUTPUT_PORT;
    }

    String id() {
        return id;
    }

    Element element() {
        return element;
    }

    Scope scope() {
        return scope;
    }

    Subject subject() {
        return subject;
    }

    Kind kind() {
        return kind;
    }

    /** Null unless it is a processor that is enabled and could be made. */
    @Nullable
    Step step() {
        return step;
    }

    /** Its name, or for a funnel, which has none, what it is. */
    String label() {
        return element.name().isEmpty() ? type : element.name();
    }

    /** Keeps it from running, for an error that was reported elsewhere. */
    void spoil() {
        spoiled = true;
    }

    /** Whether it cannot run, even if no error names it. */
    boolean isSpoiled() {
        return spoiled || (enabled && kind == Kind.PROCESSOR && step == null);
    }

    void leadOn(Set<Route> routes) {
        connected.addAll(routes);
        leadsOn = true;
    }

    void feedFrom(@Nullable Node from) {
        if (equals(from)) loops = true;
        else fed = true;
    }

    /** Checks it, now that its connections are known. */
    NodePlan plan() {
        var terminated = new LinkedHashSet<Route>();
        Scheduling scheduling = Scheduling.DEFAULT;
        if (enabled && element instanceof ProcessorSpec processor) {
            checkInput();
            if (step != null) terminated.addAll(terminated(step, processor));
            if (step != null) checkRetried(step, processor);
            scheduling = Schedules.of(processor, step instanceof Source<?> source && source.callerWaits(), subject);
        } else if (enabled) {
            checkPassage();
        }
        return new NodePlan(
                id,
                scope.id(),
                label(),
                scope.pathOf(element),
                type,
                kind,
                enabled,
                true,
                step,
                recipe,
                Collections.unmodifiableSet(terminated),
                scheduling);
    }

    private void checkInput() {
        if (stepClass == null) return;
        boolean brings = Source.class.isAssignableFrom(stepClass) || StatelessHost.class.isAssignableFrom(stepClass);
        boolean takes = Processor.class.isAssignableFrom(stepClass)
                || Gatherer.class.isAssignableFrom(stepClass)
                || Sink.class.isAssignableFrom(stepClass);
        if (!takes && (fed || loops))
            subject.error("it takes no input, but a connection leads to it. Remove that connection.");
        if (!brings && !fed)
            subject.error("it needs input, but no connection leads to it. Connect something to it, or disable it.");
    }

    /** As in NiFi, a relationship that is connected is not terminated, whatever the flow says. */
    private List<Route> terminated(Step made, ProcessorSpec processor) {
        var terminated = new ArrayList<Route>();
        var open = new TreeSet<String>();
        var marked = new HashSet<>(processor.terminated());
        for (Route route : made.routes()) {
            if (connected.contains(route)) continue;
            if (marked.contains(route.name())) terminated.add(route);
            else open.add(route.name());
        }
        if (open.size() == 1) {
            subject.error(
                    "the relationship " + Hints.quoted(open) + " leads nowhere. Connect it, or auto-terminate it.");
        } else if (!open.isEmpty()) {
            subject.error(
                    "the relationships " + Hints.quoted(open) + " lead nowhere. Connect them, or auto-terminate them.");
        }
        return terminated;
    }

    private void checkRetried(Step made, ProcessorSpec processor) {
        for (String name : processor.retried()) {
            if (made.routes().contains(new Route(name))) continue;
            subject.warn("it retries \"" + name + "\", but has no such relationship. "
                    + Hints.nearestOrAll(name, Wiring.names(made.routes())));
        }
    }

    private void checkPassage() {
        boolean atRoot = scope.parent() == null;
        if (element instanceof Port && subject.read(element.options(), Port.REMOTE)) {
            subject.warn("Millrace has no site-to-site, so this is a local port only.");
        }
        if (kind == Kind.FUNNEL) {
            // A common way to hold data for inspection, so not an error.
            if (fed && !leadsOn) subject.warn("no connection leaves it, so FlowFiles will wait in front of it.");
        } else if (!fed && !(atRoot && kind == Kind.INPUT_PORT)) {
            subject.warn("no connection leads to it, so nothing will pass through.");
        } else if (!leadsOn && needsWayOn(atRoot)) {
            subject.error("no connection leaves it, so FlowFiles would be stuck. Connect it, or remove it.");
        }
    }

    private boolean needsWayOn(boolean atRoot) {
        if (kind == Kind.INPUT_PORT) return true;
        // A failure port passes on only what came in by an input port; what a source gave goes back to that source.
        boolean hasInput =
                scope.group().all(Port.class).stream().anyMatch(port -> port.direction() == Port.Direction.INPUT);
        return !atRoot && (kind == Kind.OUTPUT_PORT || hasInput);
    }
}
