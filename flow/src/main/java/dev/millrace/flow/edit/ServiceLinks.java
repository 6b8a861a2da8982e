package dev.millrace.flow.edit;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.Declarations;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Has properties name their services by id, so that a link holds when the service is renamed or another takes its name. */
public final class ServiceLinks {
    private final Catalog catalog;
    private final Map<String, String> external;

    private ServiceLinks(Catalog catalog, Map<String, String> external) {
        this.catalog = catalog;
        this.external = external;
    }

    /** A name that is unclear, or leads nowhere, is left for the planner to report. */
    public static Flow byId(Flow flow, Catalog catalog) {
        return flow.with(new ServiceLinks(catalog, flow.externalServices()).link(flow.root(), Map.of(), Set.of()));
    }

    /**
     * @param outerNames the ids of the services that the group can see, by name; empty text where several have it
     * @param outerIds the ids of all of those
     */
    private Group link(Group group, Map<String, String> outerNames, Set<String> outerIds) {
        var own = new HashMap<String, String>();
        var ids = new HashSet<>(outerIds);
        for (ServiceSpec service : group.all(ServiceSpec.class)) {
            own.merge(service.name(), service.id(), (one, other) -> "");
            ids.add(service.id());
        }
        var names = new HashMap<>(outerNames);
        names.putAll(own);
        var elements = new ArrayList<>(group.elements());
        elements.replaceAll(element -> switch (element) {
            case Group inner -> link(inner, names, ids);
            case Configured component -> link(component, names, ids).orElse(element);
            default -> element;
        });
        return group.withElements(elements);
    }

    private Optional<Element> link(Configured component, Map<String, String> names, Set<String> ids) {
        Configuration given = component.configuration();
        Configuration linked = null;
        for (var property : given.properties().entrySet()) {
            String text = property.getValue().text();
            if (text == null || text.isEmpty() || ids.contains(text)) continue;
            String id = names.getOrDefault(external.getOrDefault(text, text), "");
            Declarations declared = id.isEmpty() ? null : Declarations.of(given, catalog);
            if (declared == null || !declared.isService(property.getKey())) continue;
            linked = Objects.requireNonNullElse(linked, given)
                    .with(property.getKey(), property.getValue().withText(id));
        }
        return Optional.ofNullable(linked).map(component::with);
    }
}
