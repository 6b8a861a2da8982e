package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Declarations;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a flow's components to what a reader needs to see, in today's words. What the file being saved over says
 * already is left as its author wrote it.
 */
final class Tidy {
    private record Place(String groupId, String id) {}

    private final Catalog catalog;
    private final Flow flow;
    private final boolean keepsInactive;
    private final Secrets secrets;
    private final Map<Place, Configuration> written = new HashMap<>();
    /** The services that the current group can see, those of the nearest group first. */
    private final Deque<List<ServiceSpec>> visible = new ArrayDeque<>();

    /** @param keepsInactive whether the flow is still being edited, so that an inactive property may yet come to count */
    Tidy(Catalog catalog, Flow flow, @Nullable Flow previous, boolean keepsInactive, List<String> notes) {
        this.keepsInactive = keepsInactive;
        this.catalog = catalog;
        this.flow = flow;
        this.secrets = new Secrets(flow, notes);
        if (previous != null) remember(previous.root());
    }

    Flow flow() {
        Group root = group(flow.root());
        return new Flow(root, secrets.contexts(), flow.externalServices());
    }

    private void remember(Group group) {
        for (Element element : group.elements()) {
            var place = new Place(group.id(), element.id());
            if (element instanceof ProcessorSpec step) written.put(place, step.configuration());
            else if (element instanceof ServiceSpec service) written.put(place, service.configuration());
            else if (element instanceof Group inner) remember(inner);
        }
    }

    private Group group(Group group) {
        visible.push(group.all(ServiceSpec.class));
        int before = secrets.count();
        var elements = new ArrayList<Element>();
        for (Element element : group.elements()) {
            elements.add(
                    switch (element) {
                        case ProcessorSpec step -> step.with(configuration(step.configuration(), step, group));
                        case ServiceSpec service ->
                            service.with(configuration(service.configuration(), service, group));
                        default -> element;
                    });
        }
        String context = secrets.count() > before ? secrets.contextOf(group) : group.parameterContext();
        elements.replaceAll(element -> element instanceof Group inner ? group(inner) : element);
        visible.pop();
        return group.withElements(elements).withParameterContext(context);
    }

    private Configuration configuration(Configuration given, Element owner, Group group) {
        ComponentType type = catalog.find(given.type()).orElse(null);
        Configuration old = written.get(new Place(group.id(), owner.id()));
        boolean sameType = old != null
                && (old.type().equals(given.type())
                        || (type != null && catalog.find(old.type()).equals(Optional.of(type))));
        Map<String, PropertyValue> before = old != null && sameType ? old.properties() : Map.of();
        Declarations settings = Declarations.of(given, catalog);

        var oldKeys = new LinkedHashMap<String, String>();
        for (String key : before.keySet()) oldKeys.put(settings == null ? key : settings.name(key), key);
        var properties = new LinkedHashMap<String, PropertyValue>();
        for (String key : order(given, settings, before)) {
            String name = settings == null ? key : settings.name(key);
            String spelled = before.containsKey(key) ? key : oldKeys.getOrDefault(name, name);
            PropertyValue value = requireNonNull(given.properties().get(key));
            PropertyValue kept = before.get(spelled);
            if (kept == null || !Objects.equals(kept.text(), value.text()) || kept.sensitive() != value.sensitive())
                kept = property(key, value, settings, owner, group);
            if (kept != null) properties.put(spelled, kept);
        }
        if (old != null && sameType)
            return new Configuration(
                    old.type(), type == null ? given.bundle() : old.bundle(), properties, given.annotationData());
        if (type == null) return new Configuration(given.type(), given.bundle(), properties, given.annotationData());
        boolean shortNameFits = catalog.find(type.name()).equals(Optional.of(type));
        return new Configuration(shortNameFits ? type.name() : given.type(), null, properties, given.annotationData());
    }

    /** Declared properties come first, unless the file has its own order. That of the others can matter, and is kept. */
    private static List<String> order(
            Configuration given, @Nullable Declarations settings, Map<String, PropertyValue> before) {
        var keys = new ArrayList<>(given.properties().keySet());
        if (settings == null || keys.stream().noneMatch(settings::isDeclared)) return keys;
        keys.sort(Comparator.comparingInt(settings::rank));
        if (before.isEmpty()) return keys;
        var places = new HashMap<String, Integer>();
        for (String key : before.keySet()) places.put(settings.name(key), places.size());
        Iterator<String> dynamic =
                keys.stream().filter(key -> !settings.isDeclared(key)).toList().iterator();
        keys.sort(Comparator.comparingInt(key -> places.getOrDefault(settings.name(key), Integer.MAX_VALUE)));
        keys.replaceAll(key -> settings.isDeclared(key) ? key : dynamic.next());
        return keys;
    }

    /** Null if it need not be written. */
    private @Nullable PropertyValue property(
            String key, PropertyValue value, @Nullable Declarations settings, Element owner, Group group) {
        boolean declared = settings != null && settings.isDeclared(key);
        boolean marked = value.sensitive() && !declared;
        String text = value.text();
        if (text == null) {
            // The mark is all that an export keeps of a sensitive value that a user named.
            boolean lost = marked && (settings == null || !(value.builtIn() || settings.isIdle(key, "")));
            return lost ? new PropertyValue(null, true, false, value.location()) : null;
        }
        if (settings != null && (settings.isIdle(key, text) || (!keepsInactive && settings.isInactive(key))))
            return null;
        if (value.sensitive() || (settings != null && settings.isSecret(key))) {
            if (secrets.isLiteral(text))
                text = secrets.replace(group, owner, settings == null ? key : settings.name(key));
        } else if (settings != null) {
            text = settings.isService(key) ? serviceName(text, owner) : settings.readable(key, text);
        }
        return new PropertyValue(text, marked, value.builtIn() && settings != null && !declared, value.location());
    }

    /** The name of the service with this id, if the planner would find no other by that name. */
    private String serviceName(String id, Element owner) {
        List<ServiceSpec> all = visible.stream().flatMap(List::stream).toList();
        ServiceSpec meant = all.stream()
                .filter(service -> service.id().equals(id))
                .findFirst()
                .orElse(null);
        if (meant == null || ComponentWriter.belongsTo(id, owner)) return id;
        String name = meant.name();
        boolean misread = name.isEmpty()
                || name.contains("#{")
                || name.contains("${")
                || flow.externalServices().containsKey(name);
        if (misread || all.stream().anyMatch(other -> other.id().equals(name) && !other.equals(meant))) return id;
        for (List<ServiceSpec> scope : visible) {
            List<ServiceSpec> named = scope.stream()
                    .filter(service -> service.name().equals(name))
                    .toList();
            if (!named.isEmpty()) return named.equals(List.of(meant)) ? name : id;
        }
        return id;
    }
}
