package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Service;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.ServicePlan;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private final Map<String, Optional<Service>> made = new HashMap<>();
    private final SequencedMap<String, String> namesInTheMaking = new LinkedHashMap<>();
    private final List<ServicePlan> services = new ArrayList<>();
    private final Set<String> missing = new TreeSet<>();

    Components(Catalog catalog, Flow flow, PlanIds ids) {
        this.catalog = catalog;
        this.externalServices = flow.externalServices();
        this.ids = ids;
    }

    /** Those in use, each after the ones that it uses. */
    List<ServicePlan> services() {
        return List.copyOf(services);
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
    Object make(ComponentType type, Configuration configuration, Scope scope, Subject subject) {
        try {
            Binder.ServiceFinder finder = (reference, wanted) -> find(reference, wanted, scope);
            return new Binder(type.blueprint(), configuration, scope, subject, finder).bind();
        } catch (LinkageError | TypeNotPresentException | IllegalStateException e) {
            reportBroken(subject, e);
            return null;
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
        Optional<Service> known = made.get(id);
        Service service = known == null ? makeService(id, spec, scope) : known.orElse(null);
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
        var service = type == null ? null : (Service) make(type, spec.configuration(), scope, subject);
        namesInTheMaking.remove(id);
        made.put(id, Optional.ofNullable(service));
        if (service != null) services.add(new ServicePlan(id, scope.pathOf(spec), service));
        return service;
    }
}
