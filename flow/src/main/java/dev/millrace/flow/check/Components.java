package dev.millrace.flow.check;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Service;
import dev.millrace.api.StandaloneService;
import dev.millrace.api.Step;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.Recipe;
import dev.millrace.flow.plan.ServicePlan;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Makes a flow's steps, and each service when something first uses it. */
final class Components {
    private static final int MAX_SERVICE_DEPTH = 50;

    private final Catalog catalog;
    private final Map<String, String> externalServices;
    private final PlanIds ids;
    private final @Nullable Revision revision;
    private final Map<String, Optional<Service>> made = new HashMap<>();
    private final Map<String, Made> byId = new HashMap<>();
    private final IdentityHashMap<Service, Made> byService = new IdentityHashMap<>();
    private final SequencedMap<String, String> namesInTheMaking = new LinkedHashMap<>();
    private final List<ServicePlan> services = new ArrayList<>();
    private final Set<String> missing = new TreeSet<>();

    /** What is different when a running flow is edited. */
    record Revision(Map<String, Made> earlier, Set<String> disabledServices) {}

    Components(Catalog catalog, Flow flow, PlanIds ids, @Nullable Revision revision) {
        this.revision = revision;
        this.catalog = catalog;
        this.externalServices = flow.externalServices();
        this.ids = ids;
    }

    /** Those that steps use and those that stand alone, each after the ones that it uses. */
    List<ServicePlan> services() {
        Set<Object> needed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Made each : byId.values()) {
            if (each.component() instanceof Service && !(each.component() instanceof StandaloneService)) continue;
            needed.add(each.component());
            needed.addAll(each.services());
        }
        return services.stream().filter(plan -> needed.contains(plan.service())).toList();
    }

    Map<String, Made> byId() {
        return byId;
    }

    /** Makes a service even if nothing uses it, where it stands alone or the flow is being edited. */
    void consider(ServiceSpec spec, Scope scope) {
        if (revision == null ? standsAlone(spec) : !revision.disabledServices().contains(ids.of(scope, spec))) {
            if (!made.containsKey(ids.of(scope, spec))) makeService(ids.of(scope, spec), spec, scope);
        }
    }

    private boolean standsAlone(ServiceSpec spec) {
        try {
            return catalog.find(spec.configuration().type())
                    .filter(type -> StandaloneService.class.isAssignableFrom(type.load()))
                    .isPresent();
        } catch (LinkageError reportedIfUsed) {
            return false;
        }
    }

    List<String> missing() {
        return List.copyOf(missing);
    }

    /** Checks the services that a component of an unknown type seems to name, since the flow will need those too. */
    void checkServicesOf(Configuration configuration, Scope from, Subject subject) {
        for (PropertyValue value : configuration.properties().values()) {
            for (Scope scope = from; scope != null && value.text() != null; scope = scope.parent()) {
                ServiceSpec spec = scope.service(value.text());
                if (spec == null) continue;
                try {
                    if (!namesInTheMaking.containsKey(ids.of(scope, spec))) use(spec, Service.class, scope);
                } catch (BadDataException e) {
                    subject.error(String.valueOf(e.getMessage()));
                }
                break;
            }
        }
    }

    /** Today's short name for a type, or the flow's if it is not known. */
    String typeName(Configuration configuration) {
        return catalog.find(configuration.type()).map(ComponentType::name).orElse(configuration.shortType());
    }

    /** The type, with its class loaded; null, and reported, unless it is a known one of this kind. */
    @Nullable
    ComponentType load(Configuration configuration, Class<?> kind, Subject subject) {
        ComponentType type = catalog.find(configuration.type()).orElse(null);
        if (type == null) {
            missing.add(configuration.shortType());
            subject.error("Millrace has no component \"" + configuration.type() + "\". "
                    + catalog.hint(configuration.type()));
            return null;
        }
        try {
            if (kind.isAssignableFrom(type.load())) return type;
            subject.error(type.name() + " is not a " + (kind == Service.class ? "controller service." : "processor."));
        } catch (LinkageError e) {
            reportBroken(subject, e);
        }
        return null;
    }

    /** The component; null, and reported, if it cannot be made. */
    @Nullable
    Made make(String id, ComponentType type, Configuration configuration, Scope scope, Subject subject) {
        Made.Inputs inputs = Made.Inputs.of(type, configuration, scope);
        Made result = revision == null ? null : revision.earlier().get(id);
        try {
            if (result != null && result.inputs().equals(inputs) && hasSameServices(result, scope)) {
                for (Problem warning : result.warnings())
                    subject.report(warning.severity(), warning.property(), Location.NOWHERE, warning.message());
            } else {
                result = bind(inputs, configuration, scope, subject);
            }
        } catch (LinkageError | TypeNotPresentException | IllegalStateException e) {
            reportBroken(subject, e);
            return null;
        }
        if (result != null) byId.put(id, result);
        return result;
    }

    private @Nullable Made bind(Made.Inputs inputs, Configuration configuration, Scope scope, Subject subject) {
        var references = new ArrayList<Made.Reference>();
        var used = new ArrayList<Service>();
        int problemsBefore = subject.problems().size();
        var binder = new Binder(inputs.type().blueprint(), configuration, scope, subject, (text, wanted) -> {
            Service found = find(text, wanted, scope);
            if (found == null) return null;
            references.add(new Made.Reference(text, wanted, found));
            used.addAll(requireNonNull(byService.get(found)).services());
            used.add(found);
            return found;
        });
        Object component = catalog.construct(binder::bind);
        if (component == null) return null;
        List<Problem> own = subject
                .problems()
                .subList(problemsBefore, subject.problems().size())
                .stream()
                .filter(problem -> Objects.equals(problem.elementId(), subject.id()))
                .toList();
        List<Service> distinct = used.stream()
                .filter(Collections.newSetFromMap(new IdentityHashMap<>())::add)
                .toList();
        Recipe recipe =
                component instanceof Step ? new Recipe(() -> catalog.construct(binder.maker()), distinct) : null;
        return new Made(component, recipe, inputs, references, distinct, own);
    }

    @SuppressWarnings("ReferenceEquality") // A service that was made anew is started anew, whatever its settings.
    private boolean hasSameServices(Made earlier, Scope scope) {
        try {
            return earlier.references().stream()
                    .allMatch(each -> find(each.text(), each.type(), scope) == each.found());
        } catch (BadDataException reportedWhenBound) {
            return false;
        }
    }

    private static void reportBroken(Subject subject, Throwable cause) {
        subject.error("the component itself is faulty, or lacks a library: " + cause);
    }

    private @Nullable Service find(String reference, Class<?> wanted, Scope from) {
        String name = externalServices.getOrDefault(reference, reference);
        var visible = new TreeSet<String>();
        for (Scope scope = from; scope != null; scope = scope.parent()) {
            ServiceSpec spec = scope.service(reference);
            if (spec != null && spec.id().equals(reference)) return use(spec, wanted, scope);
        }
        for (Scope scope = from; scope != null; scope = scope.parent()) {
            var named = scope.services().stream()
                    .filter(spec -> spec.name().equals(name))
                    .toList();
            if (named.size() == 1) return use(named.getFirst(), wanted, scope);
            if (named.size() > 1) {
                throw new BadDataException(scope.path() + " has " + named.size() + " services named \"" + name
                        + "\". Rename one, or use its id.");
            }
            for (ServiceSpec spec : scope.services()) visible.add(spec.name());
        }
        throw new BadDataException(
                externalServices.containsKey(reference)
                        ? "the service \"" + name
                                + "\" was left out of the export. Download the flow with its external services."
                        : "there is no service \"" + name + "\" in this group or those around it. "
                                + Hints.nearestOrAll(name, visible));
    }

    @Nullable
    Service use(ServiceSpec spec, Class<?> wanted, Scope scope) {
        String id = ids.of(scope, spec);
        if (revision != null && revision.disabledServices().contains(id))
            throw new BadDataException("the service \"" + spec.name() + "\" is disabled. Enable it.");
        Optional<Service> known = made.get(id);
        Service service = known == null ? makeService(id, spec, scope) : known.orElse(null);
        // On a canvas, a step that cannot run must say why itself.
        if (service == null && revision != null)
            throw new BadDataException("the service \"" + spec.name() + "\" has errors. Mend those.");
        if (service == null || wanted.isInstance(service)) return service;
        throw new BadDataException("the service \"" + spec.name() + "\" is of the type "
                + typeName(spec.configuration()) + ", which is no " + wanted.getSimpleName() + ". Name one that is.");
    }

    private @Nullable Service makeService(String id, ServiceSpec spec, Scope scope) {
        if (namesInTheMaking.containsKey(id)) {
            throw new BadDataException(
                    "services use each other in a circle: " + String.join(" -> ", namesInTheMaking.values()) + " -> "
                            + spec.name() + ". Remove one of these links.");
        }
        if (namesInTheMaking.size() >= MAX_SERVICE_DEPTH) {
            throw new BadDataException(
                    "services use each other more than " + MAX_SERVICE_DEPTH + " deep here. Shorten the chain.");
        }
        namesInTheMaking.put(id, spec.name());
        Subject subject = scope.subjectOf(spec, typeName(spec.configuration()));
        ComponentType type = load(spec.configuration(), Service.class, subject);
        if (type == null) checkServicesOf(spec.configuration(), scope, subject);
        Made result = type == null ? null : make(id, type, spec.configuration(), scope, subject);
        var service = result == null ? null : (Service) result.component();
        namesInTheMaking.remove(id);
        made.put(id, Optional.ofNullable(service));
        if (result == null || service == null) return null;
        byService.put(service, result);
        services.add(new ServicePlan(id, scope.pathOf(spec), service, result.services()));
        return service;
    }
}
