package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Connection.End;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Replaces the UUIDs of a flow with the ids that follow from its names, which need not be written. */
final class NamedIds {
    private final Map<String, String> allServices = new HashMap<>();
    private boolean changed;

    /** Whether any was replaced. */
    boolean hasChanged() {
        return changed;
    }

    Flow apply(Flow flow) {
        Group root = (Group) flow.root().with(header(flow.root(), Ids.ROOT_ID));
        root = root.withElements(rename(root.elements(), Ids.ROOT, Map.of()));
        var contexts = new ArrayList<ParameterContext>();
        for (ParameterContext context : flow.contexts()) {
            contexts.add(context.withParameters(context.parameters().stream()
                    .map(each -> allServices.containsKey(each.value())
                            ? each.withValue(allServices.get(each.value()))
                            : each)
                    .toList()));
        }
        return new Flow(root, contexts, flow.externalServices());
    }

    /** @param outerServices the new ids of the services that these elements can see, by their old ones */
    private List<Element> rename(List<? extends Element> elements, Ids ids, Map<String, String> outerServices) {
        var keys = new Keys(elements, ids, new Habits());
        var services = new HashMap<>(outerServices);
        for (Element element : elements) {
            if (!(element instanceof ServiceSpec) || !Ids.isUuid(element.id())) continue;
            String id = ids.services().ofKey(keys.of(element));
            services.put(element.id(), id);
            allServices.putIfAbsent(element.id(), id);
        }
        var renamed = new ArrayList<Element>();
        var ends = new HashMap<End, End>();
        for (Element old : elements) {
            if (old instanceof Connection) continue;
            Element element = contents(old.with(header(old, ids.of(old).ofKey(keys.of(old)))), services);
            renamed.add(element);
            ends.put(new End(old.id(), null), new End(element.id(), null));
            noteInnerPorts(old, element, ends);
        }
        renamed.addAll(connections(elements, ids, ends));
        return renamed;
    }

    private Element contents(Element element, Map<String, String> services) {
        Ids inside = Ids.inside(element.id());
        return switch (element) {
            case Group group -> group.withElements(rename(group.elements(), inside, services));
            case RemoteGroup remote ->
                new RemoteGroup(
                        remote.header(),
                        remote.targets(),
                        remote.options(),
                        rename(remote.ports(), inside, services).stream()
                                .map(Port.class::cast)
                                .toList());
            case ProcessorSpec step -> step.with(references(step.configuration(), services));
            case ServiceSpec service -> service.with(references(service.configuration(), services));
            default -> element;
        };
    }

    private static Configuration references(Configuration configuration, Map<String, String> services) {
        Configuration result = configuration;
        for (var property : configuration.properties().entrySet()) {
            String id = services.get(property.getValue().text());
            if (id != null)
                result = result.with(property.getKey(), property.getValue().withText(id));
        }
        return result;
    }

    private static void noteInnerPorts(Element old, Element renamed, Map<End, End> ends) {
        Iterator<? extends Element> after =
                Keys.inside(renamed).stream().filter(Port.class::isInstance).iterator();
        for (Element port : Keys.inside(old)) {
            if (!(port instanceof Port)) continue;
            var end = new End(after.next().id(), renamed.id());
            ends.put(new End(port.id(), old.id()), end);
            ends.putIfAbsent(new End(port.id(), null), end);
        }
    }

    private List<Element> connections(List<? extends Element> elements, Ids ids, Map<End, End> ends) {
        List<? extends Element> connections = elements.stream()
                .filter(Connection.class::isInstance)
                .sorted(Comparator.comparing(Element::id))
                .toList();
        var taken = new HashSet<String>();
        for (Element connection : connections) taken.add(connection.id());
        var counts = new HashMap<String, Integer>();
        var renamed = new ArrayList<Element>();
        for (Element element : connections) {
            var old = (Connection) element;
            Connection joined = old.between(find(old.from(), ends), find(old.to(), ends));
            String stem = ids.ofConnection(joined.from().id(), joined.to().id());
            String id = stem;
            while (Ids.isUuid(old.id()) && !taken.add(id))
                id = stem + " (" + (counts.merge(stem, 1, Integer::sum) + 1) + ")";
            renamed.add(joined.with(header(old, id)));
        }
        return renamed;
    }

    private static End find(End end, Map<End, End> ends) {
        return ends.getOrDefault(end, ends.getOrDefault(new End(end.id(), null), end));
    }

    private Header header(Element element, String namedId) {
        if (!Ids.isUuid(element.id()) || namedId.equals(element.id())) return element.header();
        changed = true;
        return element.header().withId(namedId);
    }
}
