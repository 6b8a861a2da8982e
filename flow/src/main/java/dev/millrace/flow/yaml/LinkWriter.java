package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.yaml.Doc.Fields;
import dev.millrace.flow.yaml.Doc.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes the connections of one group: in its chain, at their sources, or failing that in a list. */
final class LinkWriter {
    private static final String SUCCESS = Route.SUCCESS.name();
    private static final Comparator<String> SUCCESS_FIRST = Comparator.<String, Boolean>comparing(
                    route -> !route.equals(SUCCESS))
            .thenComparing(Comparator.naturalOrder());

    private final Ids ids;
    private final Keys keys;
    private final Ends ends;
    private final IdentityHashMap<Element, List<Connection>> outgoing = new IdentityHashMap<>();
    private final List<Connection> listed = new ArrayList<>();
    private final List<String> chain = new ArrayList<>();
    private final Set<String> chained = new HashSet<>();

    LinkWriter(Group group, Ids ids, Keys keys, Habits habits) {
        this.ids = ids;
        this.keys = keys;
        this.ends = new Ends(group, ids, keys, habits);
        List<Connection> connections = group.all(Connection.class);
        connections.sort(Comparator.<Connection, String>comparing(each -> ends.reference(each.to()))
                .thenComparing(Connection::id));
        for (Connection connection : connections) {
            Ends.Place source = ends.find(connection.from());
            if (source == null || habits.isListed(connection) || !fitsAtSource(connection, source))
                listed.add(connection);
            else
                outgoing.computeIfAbsent(source.member(), unused -> new ArrayList<>())
                        .add(connection);
        }
        follow(habits.chainOf(group));
    }

    /** The {@code routes} or the {@code to} of a member. */
    Fields leaving(Element member) {
        var targets = new TreeMap<String, List<Doc>>(SUCCESS_FIRST);
        for (Connection connection : outgoing.getOrDefault(member, List.of())) {
            for (String route : routes(connection)) {
                boolean inChain = chained.contains(connection.id())
                        && (route.equals(SUCCESS) || !(member instanceof ProcessorSpec));
                if (!inChain)
                    targets.computeIfAbsent(route, unused -> new ArrayList<>()).add(target(connection));
            }
        }
        var routes = new Fields(Style.BLOCK);
        targets.forEach((route, all) -> routes.put(route, all.size() == 1 ? all.getFirst() : new Doc.Items(all)));
        return member instanceof Port || member instanceof Funnel
                ? routes
                : new Fields(Style.BLOCK).putIfAny("routes", routes);
    }

    /** The {@code chain} and the {@code connections} of the group. */
    Fields rest() {
        Fields doc = new Fields(Style.BLOCK).putIfAny("chain", chain);
        List<Doc> connections = listed.stream()
                .<Doc>map(each -> new Fields(Style.COMPACT)
                        .put("from", ends.reference(each.from()))
                        .putIfAny("routes", new TreeSet<>(each.routes()))
                        .put("to", ends.reference(each.to()))
                        .putAll(details(each)))
                .toList();
        return connections.isEmpty() ? doc : doc.put("connections", new Doc.Items(connections));
    }

    /** The members that its connections lead to, those of success first. */
    List<Element> successors(Element member) {
        return outgoing.getOrDefault(member, List.of()).stream()
                .sorted(Comparator.comparing(each -> !each.routes().contains(SUCCESS)))
                .map(each -> ends.find(each.to()))
                .filter(Objects::nonNull)
                .map(Ends.Place::member)
                .toList();
    }

    private static boolean fitsAtSource(Connection connection, Ends.Place source) {
        if (source.member() instanceof Port port && port.direction() == Port.Direction.OUTPUT) return false;
        return source.member() instanceof ProcessorSpec != connection.routes().isEmpty();
    }

    /** The keys that it is written under at its source. */
    private Set<String> routes(Connection connection) {
        if (!connection.routes().isEmpty()) return new HashSet<>(connection.routes());
        return Set.of(Objects.requireNonNullElse(
                requireNonNull(ends.find(connection.from())).portKey(), "to"));
    }

    private Doc target(Connection connection) {
        Fields details = details(connection);
        String reference = ends.reference(connection.to());
        return details.isEmpty()
                ? new Doc.Text(reference)
                : new Fields(Style.COMPACT).put("step", reference).putAll(details);
    }

    private Fields details(Connection connection) {
        return new Fields(Style.COMPACT)
                .putHeader(
                        connection.header(),
                        "",
                        ids,
                        ids.ofConnection(connection.from().id(), connection.to().id()))
                .putOptions(connection.options(), Part.LINK)
                .putIfAny("prioritizers", connection.prioritizers());
    }

    /** Finds what the file's chain has become: the way from its first member to the last that can still be reached. */
    private void follow(List<String> written) {
        var wanted = new HashSet<>(written);
        var nextWritten = new HashMap<String, String>();
        for (int i = 1; i < written.size(); i++) nextWritten.putIfAbsent(written.get(i - 1), written.get(i));
        var way = new ArrayList<Element>();
        var links = new ArrayList<String>();
        var seen = new HashSet<String>();
        Element at = written.stream()
                .map(ends::member)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        int length = 0;
        while (at != null && seen.add(at.id())) {
            way.add(at);
            if (wanted.contains(at.id())) length = way.size();
            Connection link = link(at, nextWritten.get(at.id()));
            if (link != null) links.add(link.id());
            at = link == null ? null : targetOf(link);
        }
        if (length < 2) return;
        for (Element member : way.subList(0, length)) chain.add(keys.of(member));
        chained.addAll(links.subList(0, length - 1));
    }

    /** A connection from a member that a chain can stand for, to the preferred member if there is a choice. */
    private @Nullable Connection link(Element from, @Nullable String preferred) {
        Connection found = null;
        for (Connection connection : outgoing.getOrDefault(from, List.of())) {
            Element to = targetOf(connection);
            boolean fits = to != null
                    && (connection.routes().isEmpty() || connection.routes().contains(SUCCESS))
                    && connection.from().id().equals(Ends.bareEnd(from, Port.Direction.OUTPUT))
                    && connection.to().id().equals(Ends.bareEnd(to, Port.Direction.INPUT))
                    && details(connection).isEmpty();
            if (fits && (found == null || requireNonNull(to).id().equals(preferred))) found = connection;
        }
        return found;
    }

    private @Nullable Element targetOf(Connection connection) {
        Ends.Place place = ends.find(connection.to());
        return place == null ? null : place.member();
    }
}
