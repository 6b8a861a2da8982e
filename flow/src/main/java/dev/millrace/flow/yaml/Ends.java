package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Connection.End;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the connections of one group can join, and how a file refers to each. */
final class Ends {
    /**
     * @param member a step, port, funnel or group of this group
     * @param portKey where the member is a group, which of its ports
     */
    record Place(Element member, @Nullable String portKey, String reference) {}

    private final Ids ids;
    private final Map<String, Element> members = new HashMap<>();
    private final Map<End, List<Place>> places = new HashMap<>();
    private final Set<String> references = new HashSet<>();

    Ends(Group group, Ids ids, Keys keys, Habits habits) {
        this.ids = ids;
        List<Element> all = group.elements().stream().filter(Ends::isMember).toList();
        for (Element member : all) {
            members.put(member.id(), member);
            references.add(keys.of(member));
            if (!hasPorts(member)) add(new End(member.id(), null), new Place(member, null, keys.of(member)));
        }
        for (Element member : all) {
            var innerKeys = new Keys(Keys.inside(member), Ids.inside(member.id()), habits);
            for (Element port : Keys.inside(member)) {
                if (!(port instanceof Port)) continue;
                String reference = keys.of(member) + "/" + innerKeys.of(port);
                var place =
                        new Place(member, innerKeys.of(port), references.add(reference) ? reference : "/" + port.id());
                add(new End(port.id(), member.id()), place);
                add(new End(port.id(), null), place);
            }
        }
    }

    static boolean isMember(Element element) {
        return !(element instanceof Connection || element instanceof ServiceSpec || element instanceof Label);
    }

    /** Null if there is nothing with that id, or more than one. */
    @Nullable
    Place find(End end) {
        List<Place> found = places.getOrDefault(end, places.getOrDefault(new End(end.id(), null), List.of()));
        return found.size() == 1 ? found.getFirst() : null;
    }

    String reference(End end) {
        Place place = find(end);
        if (place != null) return place.reference();
        return references.contains(ids.write(end.id())) ? "/" + end.id() : ids.write(end.id());
    }

    @Nullable
    Element member(String id) {
        return members.get(id);
    }

    /** The id that a member's bare key stands for at one end of a connection; null if that is not clear. */
    static @Nullable String bareEnd(Element member, Port.Direction direction) {
        if (!hasPorts(member)) return member.id();
        List<? extends Element> ports = Keys.inside(member).stream()
                .filter(inner -> inner instanceof Port port && port.direction() == direction)
                .toList();
        return ports.size() == 1 ? ports.getFirst().id() : null;
    }

    private static boolean hasPorts(Element element) {
        return element instanceof Group || element instanceof RemoteGroup;
    }

    private void add(End end, Place place) {
        places.computeIfAbsent(end, unused -> new ArrayList<>()).add(place);
    }
}
