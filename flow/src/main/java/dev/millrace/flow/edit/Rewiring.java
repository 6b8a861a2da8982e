package dev.millrace.flow.edit;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Connection.End;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Port.Direction;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts connections into the groups that their ends are in. One that would cross the border of a group is led through a
 * new port. The last piece keeps the id, so what is queued still goes to the same step.
 */
final class Rewiring {
    private final FlowEditor editor;
    private final FlowIndex index;

    Rewiring(FlowEditor editor) {
        this.editor = editor;
        this.index = editor.index();
    }

    Connection blank(String fromId, String toId) {
        Connection bare = Connection.of(fromId, toId);
        checkEnds(bare);
        Options group = index.get(requireNonNull(targetSide(bare))).options();
        return (Connection) bare.with(Connection.MAX_COUNT, group.text(Group.DEFAULT_MAX_COUNT))
                .with(Connection.MAX_SIZE, group.text(Group.DEFAULT_MAX_SIZE))
                .with(Connection.EXPIRY, group.text(Group.DEFAULT_EXPIRY))
                .with(Header.named(""));
    }

    String add(Connection connection) {
        checkEnds(connection);
        Connection last = leadIn(connection);
        String id = editor.newId(last, requireNonNull(targetSide(last)));
        index.add(requireNonNull(targetSide(last)), last.with(last.header().withId(id)));
        return id;
    }

    /** For one that has been given other ends. */
    void redirect(Connection connection) {
        checkEnds(connection);
        settle(leadIn(connection));
    }

    /** The ids of those that are where they belong. Others were wrong as written, and are left for their author. */
    Set<String> soundConnections() {
        return index.all(Connection.class).stream()
                .filter(each -> !crosses(each) && Objects.equals(index.parentOf(each.id()), sourceSide(each)))
                .map(Connection::id)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** After elements have moved. */
    void mend(Set<String> connectionIds) {
        for (String id : connectionIds) {
            if (!(index.find(id).orElse(null) instanceof Connection connection)) continue;
            for (Connection shorter = connection; shorter != null; shorter = shortcut(shorter)) connection = shorter;
            settle(leadIn(connection));
        }
    }

    private void settle(Connection connection) {
        index.replace(connection);
        index.attach(connection.id(), requireNonNull(targetSide(connection)));
    }

    /** The connection without a port at one of its ends that no longer serves; null if it has none. */
    private @Nullable Connection shortcut(Connection connection) {
        if (!crosses(connection)) return null;
        Connection shorter = bypass(connection.from().id());
        return shorter != null ? shorter : bypass(connection.to().id());
    }

    /** Joins the one way into a port with the one way out, if both now lie on the same side of it. */
    private @Nullable Connection bypass(String id) {
        if (!(index.get(id) instanceof Port port) || !port.options().changed().isEmpty()) return null;
        List<Connection> all = index.all(Connection.class);
        List<Connection> entering =
                all.stream().filter(each -> each.to().id().equals(id)).toList();
        List<Connection> leaving =
                all.stream().filter(each -> each.from().id().equals(id)).toList();
        if (entering.size() != 1 || leaving.size() != 1) return null;
        Connection in = entering.getFirst();
        Connection joined =
                leaving.getFirst().between(in.from(), leaving.getFirst().to()).taking(in.routes());
        String source = sourceSide(joined);
        String target = targetSide(joined);
        String group = index.parentOf(id);
        if (source == null
                || target == null
                || index.ancestry(source).contains(group)
                        != index.ancestry(target).contains(group)) return null;
        // The defaults say nothing that the way out does not; anything else was set on purpose.
        if (!in.options().changed().isEmpty() || !in.prioritizers().isEmpty()) return null;
        index.remove(in.id());
        index.remove(id);
        index.replace(joined);
        return joined;
    }

    /** Adds the ports and connections from its source to the group of its target, and returns the last piece. */
    private Connection leadIn(Connection connection) {
        List<String> up = index.ancestry(requireNonNull(sourceSide(connection)));
        List<String> down = index.ancestry(requireNonNull(targetSide(connection)));
        Connection rest = connection;
        for (String group : up) {
            if (!down.contains(group)) rest = through(group, Direction.OUTPUT, rest, connection);
        }
        for (String group : down.reversed()) {
            if (!up.contains(group)) rest = through(group, Direction.INPUT, rest, connection);
        }
        return rest;
    }

    /** Connects the source of what is left to a new port, and returns what is left then. */
    private Connection through(String groupId, Direction direction, Connection rest, Connection whole) {
        boolean out = direction == Direction.OUTPUT;
        Element inner = index.get((out ? whole.from() : whole.to()).id());
        String stem = !out ? "in" : whole.routes().size() == 1 ? whole.routes().getFirst() : "out";
        Header header = Header.named(editor.freeName(stem, groupId));
        Position place = Placing.ofPort(direction, inner, index.children(groupId));
        var port = new End(
                editor.add(groupId, new Port(place == null ? header : header.at(place), direction, Options.DEFAULTS)),
                groupId);
        add(new Connection(Header.named(""), rest.from(), port, rest.routes(), Options.DEFAULTS, List.of(), List.of()));
        return new Connection(
                rest.header(), port, rest.to(), List.of(), rest.options(), rest.prioritizers(), List.of());
    }

    private void checkEnds(Connection connection) {
        String from = index.describe(index.get(connection.from().id()).id());
        String to = index.describe(index.get(connection.to().id()).id());
        String advice = " Choose a step, a funnel, or a port that faces this way.";
        if (sourceSide(connection) == null)
            throw new EditException("A connection cannot start at " + from + "." + advice);
        if (targetSide(connection) == null) throw new EditException("A connection cannot end at " + to + "." + advice);
    }

    private boolean crosses(Connection connection) {
        String source = sourceSide(connection);
        return source == null || !source.equals(targetSide(connection));
    }

    private @Nullable String sourceSide(Connection connection) {
        return side(connection.from(), Direction.OUTPUT);
    }

    private @Nullable String targetSide(Connection connection) {
        return side(connection.to(), Direction.INPUT);
    }

    /**
     * The group in which a connection can have this end; null if there is none.
     *
     * @param outward the kind of port that this end meets from outside the port's group
     */
    private @Nullable String side(End end, Direction outward) {
        Element element = index.find(end.id()).orElse(null);
        String parent = index.parentOf(end.id());
        if (parent == null) return null;
        if (element instanceof Port port && port.direction() == outward) return index.parentOf(parent);
        boolean joinable = element instanceof Port || element instanceof ProcessorSpec || element instanceof Funnel;
        return joinable && !index.isRemote(end.id()) ? parent : null;
    }
}
