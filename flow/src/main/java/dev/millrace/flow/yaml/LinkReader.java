package dev.millrace.flow.yaml;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Connection.End;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads the connections of one group, once all that they can join is known. */
final class LinkReader {
    /** @param ports by their keys, if it is a group */
    private record Member(Yaml node, Element element, Map<String, Port> ports) {}

    private final Layout layout;
    private final Habits habits;
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final Map<String, End> innerPorts = new HashMap<>();
    private final Map<String, Connection> connections = new LinkedHashMap<>();
    private final Map<String, Set<String>> routes = new HashMap<>();

    LinkReader(Layout layout, Habits habits) {
        this.habits = habits;
        this.layout = layout;
    }

    static UnreadableFlowException repeated(Yaml node) {
        return node.unreadable(
                "another step, port, funnel or group here is also called \"" + node.key() + "\". Rename one.");
    }

    void add(Yaml node, Element element, Map<String, Port> ports) {
        if (members.put(node.key(), new Member(node, element, ports)) != null) throw repeated(node);
        for (var port : ports.entrySet())
            innerPorts.putIfAbsent(
                    node.key() + "/" + port.getKey(), new End(port.getValue().id(), element.id()));
    }

    /** Joins each of the names to the next, and returns their ids. */
    List<String> chain(Yaml chain) {
        if (chain.items().size() == 1)
            throw chain.unreadable("a chain is a list of two steps or more, such as [Read, Convert, Write].");
        var ids = new ArrayList<String>();
        Yaml previous = null;
        for (Yaml item : chain.items()) {
            Member member = members.get(item.requiredText());
            if (member == null) {
                throw item.unreadable("the chain names \"" + item.text() + "\", which is not in this group. "
                        + Hints.nearestOrAll(item.requiredText(), members.keySet()));
            }
            if (previous != null) {
                boolean fromStep =
                        requireNonNull(members.get(previous.requiredText())).element() instanceof ProcessorSpec;
                List<String> taken = fromStep ? List.of(Route.SUCCESS.name()) : List.of();
                link(end(previous, Port.Direction.OUTPUT), taken, item);
            }
            ids.add(member.element().id());
            previous = item;
        }
        return ids;
    }

    /** Those of the chain, those written at their sources, and the listed ones. */
    List<Connection> connections(Yaml listed) {
        for (Member member : members.values()) linkFrom(member);
        for (Yaml node : listed.items()) {
            Part.CONNECTION.check(node);
            End from = end(node.get("from"), Port.Direction.OUTPUT);
            End to = end(node.get("to"), Port.Direction.INPUT);
            habits.noteListed(connect(from, node.get("routes").names(), to, node));
        }
        var all = new ArrayList<Connection>();
        for (Connection each : connections.values())
            all.add(each.taking(List.copyOf(requireNonNull(routes.get(each.id())))));
        return all;
    }

    private void linkFrom(Member member) {
        var self = new End(member.element().id(), null);
        for (Yaml target : member.node().get("to").items()) link(self, List.of(), target);
        for (Yaml route : member.node().get("routes").fields().values()) {
            if (route.items().isEmpty())
                throw route.unreadable("the route \"" + route.key()
                        + "\" leads nowhere. Name a step, or list it under \"terminate\".");
            for (Yaml target : route.items()) {
                if (member.element() instanceof ProcessorSpec) link(self, List.of(route.key()), target);
                else link(output(member, route), List.of(), target);
            }
        }
    }

    private static End output(Member group, Yaml route) {
        Port port = group.ports().get(route.key());
        if (port != null) return new End(port.id(), group.element().id());
        throw route.unreadable("the group \"" + group.node().key() + "\" has no output \"" + route.key() + "\". "
                + Hints.nearestOrAll(route.key(), keys(group, Port.Direction.OUTPUT)));
    }

    private void link(End from, List<String> taken, Yaml target) {
        Yaml details = target.isMap() ? Part.LINK.check(target) : target.nothing(target.key());
        connect(from, taken, end(target.isMap() ? target.get("step") : target, Port.Direction.INPUT), details);
    }

    private Connection connect(End from, List<String> taken, End to, Yaml details) {
        Ids ids = layout.ids();
        String id = Layout.idOf(details, ids, ids.ofConnection(from.id(), to.id()));
        var connection = new Connection(
                layout.header(details, id, ""),
                from,
                to,
                List.of(),
                Part.LINK.options(details, Options.DEFAULTS).with(Connection.LABEL_INDEX, layout.labelIndex(id)),
                details.get("prioritizers").names(),
                layout.bends(id));
        Connection earlier = connections.putIfAbsent(id, connection);
        if (earlier != null && !isSame(earlier, connection)) {
            throw details.unreadable("this would share the queue \"" + ids.write(id) + "\" with the connection on line "
                    + earlier.header().location().line() + ", which is set up differently. "
                    + "Give both the same settings, or give one an \"id\" of its own.");
        }
        routes.computeIfAbsent(id, unused -> new LinkedHashSet<>()).addAll(taken);
        return connection;
    }

    private static boolean isSame(Connection one, Connection other) {
        return one.from().equals(other.from())
                && one.to().equals(other.to())
                && one.name().equals(other.name())
                && one.header().comments().equals(other.header().comments())
                && one.options().equals(other.options())
                && one.prioritizers().equals(other.prioritizers());
    }

    /** What is neither a key nor "group/port" is taken as an id, for the planner to find or report. */
    private End end(Yaml reference, Port.Direction direction) {
        String name = reference.requiredText();
        Member member = members.get(name);
        if (member == null)
            return innerPorts.getOrDefault(name, new End(layout.ids().read(name), null));
        if (!(member.element() instanceof Group || member.element() instanceof RemoteGroup))
            return new End(member.element().id(), null);
        List<String> ports = keys(member, direction);
        if (ports.size() == 1)
            return new End(
                    requireNonNull(member.ports().get(ports.getFirst())).id(),
                    member.element().id());
        String kind = direction.name().toLowerCase(Locale.ROOT);
        throw reference.unreadable("the group \"" + name + "\" has "
                + (ports.isEmpty()
                        ? "no " + kind + ". Give it one under \"" + kind + "s\"."
                        : "several " + kind + "s. Say which, as in \"" + name + "/" + ports.getFirst() + "\"."));
    }

    private static List<String> keys(Member group, Port.Direction direction) {
        return group.ports().entrySet().stream()
                .filter(port -> port.getValue().direction() == direction)
                .map(Map.Entry::getKey)
                .toList();
    }
}
