package dev.millrace.flow.model;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Connection.End;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Gives elements other ids, and has the connections and properties that name them follow. */
public final class IdChange {
    /** Picks the new ids. */
    public interface Chooser {
        /** What it returns is given each of the siblings with its old id; a connection has its new ends already. */
        Function<Element, String> among(List<? extends Element> siblings, String newGroupId);
    }

    private final Chooser chooser;

    public IdChange(Chooser chooser) {
        this.chooser = chooser;
    }

    /** The elements, and all inside them, for a group of this id. */
    public List<Element> apply(List<? extends Element> elements, String groupId) {
        return apply(elements, groupId, Map.of());
    }

    /** @param outerServices the new ids of the services that these elements can see, by their old ones */
    public List<Element> apply(List<? extends Element> elements, String groupId, Map<String, String> outerServices) {
        Function<Element, String> idOf = chooser.among(elements, groupId);
        var newIds = new IdentityHashMap<Element, String>();
        var services = new HashMap<>(outerServices);
        // A service that is written inside a component comes after it, since its id follows from that one's.
        List<? extends Element> ownersFirst = elements.stream()
                .filter(element -> !(element instanceof Connection))
                .sorted(Comparator.comparingInt(
                        element -> element instanceof ServiceSpec ? element.id().length() : 0))
                .toList();
        for (Element element : ownersFirst) {
            newIds.put(element, idOf.apply(element));
            if (element instanceof ServiceSpec) services.put(element.id(), newIds.get(element));
        }
        var renamed = new ArrayList<Element>();
        var ends = new HashMap<End, End>();
        for (Element old : elements) {
            if (old instanceof Connection) continue;
            Element element = contents(old.with(old.header().withId(requireNonNull(newIds.get(old)))), services);
            renamed.add(element);
            ends.put(new End(old.id(), null), new End(element.id(), null));
            Iterator<Port> ports = portsOf(element).iterator();
            for (Port port : portsOf(old)) {
                var end = new End(ports.next().id(), element.id());
                ends.put(new End(port.id(), old.id()), end);
                ends.putIfAbsent(new End(port.id(), null), end);
            }
        }
        // In the order of their ids, so that the outcome does not depend on how a file happens to list them.
        for (Element element :
                elements.stream().sorted(Comparator.comparing(Element::id)).toList()) {
            if (!(element instanceof Connection old)) continue;
            Connection joined = old.between(find(old.from(), ends), find(old.to(), ends));
            renamed.add(joined.with(old.header().withId(idOf.apply(joined))));
        }
        return renamed;
    }

    private Element contents(Element element, Map<String, String> services) {
        if (element instanceof Group group) return group.withElements(apply(group.elements(), group.id(), services));
        if (element instanceof RemoteGroup remote) {
            List<Port> ports = apply(remote.ports(), remote.id(), services).stream()
                    .map(Port.class::cast)
                    .toList();
            return new RemoteGroup(remote.header(), remote.targets(), remote.options(), ports);
        }
        if (!(element instanceof Configured component)) return element;
        var properties = new LinkedHashMap<>(component.configuration().properties());
        properties.replaceAll((key, value) -> value.withText(services.getOrDefault(value.text(), value.text())));
        return component.with(component.configuration().withProperties(properties));
    }

    private static List<Port> portsOf(Element element) {
        if (element instanceof Group group) return group.all(Port.class);
        return element instanceof RemoteGroup remote ? remote.ports() : List.of();
    }

    private static End find(End end, Map<End, End> ends) {
        return ends.getOrDefault(end, ends.getOrDefault(new End(end.id(), null), end));
    }
}
