package dev.millrace.flow.edit;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Connection.End;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives elements other ids, and has the connections and properties that name them follow. */
public final class Renaming {
    /** Picks the new ids. */
    interface Chooser {
        /** @param element with its old id; a connection has its new ends already */
        String idOf(Element element, String newGroupId);
    }

    private final Chooser chooser;

    Renaming(Chooser chooser) {
        this.chooser = chooser;
    }

    /**
     * The flow with no id used twice. NiFi repeats ids where one versioned flow is used twice; such elements get the
     * ids that they have in a plan, so they keep their queues and state.
     */
    public static Flow unique(Flow flow) {
        var repeated = new HashSet<String>();
        findRepeats(flow.root(), new HashSet<>(), repeated);
        if (repeated.isEmpty()) return flow;
        Group root = flow.root();
        var taken = new HashSet<>(Set.of(root.id()));
        var renaming = new Renaming((element, groupId) -> Names.free(
                repeated.contains(element.id()) ? groupId + "/" + element.id() : element.id(), id -> !taken.add(id)));
        return flow.with(root.withElements(renaming.apply(root.elements(), root.id(), Map.of())));
    }

    /** @param outerServices the new ids of the services that these elements can see, by their old ones */
    List<Element> apply(List<? extends Element> elements, String groupId, Map<String, String> outerServices) {
        var newIds = new IdentityHashMap<Element, String>();
        var services = new HashMap<>(outerServices);
        // A service that is written inside a component comes after it, since its id follows from that one's.
        List<? extends Element> ownersFirst = elements.stream()
                .filter(element -> !(element instanceof Connection))
                .sorted(Comparator.comparingInt(
                        element -> element instanceof ServiceSpec ? element.id().length() : 0))
                .toList();
        for (Element element : ownersFirst) {
            newIds.put(element, chooser.idOf(element, groupId));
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
        for (Element element : elements) {
            if (!(element instanceof Connection old)) continue;
            Connection joined = old.between(find(old.from(), ends), find(old.to(), ends));
            renamed.add(joined.with(old.header().withId(chooser.idOf(joined, groupId))));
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

    private static void findRepeats(Element element, Set<String> seen, Set<String> repeated) {
        if (!seen.add(element.id())) repeated.add(element.id());
        for (Element inner : element instanceof Group group ? group.elements() : portsOf(element))
            findRepeats(inner, seen, repeated);
    }
}
