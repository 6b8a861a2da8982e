package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Step;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The nodes and connections of one {@link Layout}, wired together. Making one changes nothing until it is opened. */
final class Circuit {
    final Layout layout;
    final List<Link> links = new ArrayList<>();

    /** Upstream first. */
    final List<Node> nodes;

    private final Facilities facilities;
    private final Map<String, LiveGroup> groups = new HashMap<>();
    private final Map<String, Node> nodesById = new LinkedHashMap<>();

    /** @param before whose meters it takes over, and whose steps where they have not changed */
    Circuit(Layout layout, Facilities facilities, Graph before) {
        this.layout = layout;
        this.facilities = facilities;
        for (GroupPlan group : layout.groups())
            groups.put(group.id(), new LiveGroup(group, groups.get(group.parentId()), facilities.store()));
        layout.nodes().forEach(this::addNode);
        layout.connections().forEach(plan -> addLink(plan, before));
        nodes = Ranking.rank(nodesById.values());
        for (Node node : nodes) {
            Node earlier = before.findNode(node.id());
            if (earlier != null && identity(node).equals(identity(earlier))) node.renewal.succeed(earlier);
            // The plan's own instance may have served already, if an older plan is applied again.
            else if (!before.isBlank()) node.renewal.renewStep();
        }
    }

    List<Lane> lanes() {
        return nodes.stream().map(Node::lane).filter(Objects::nonNull).toList();
    }

    /** Gives the nodes their lanes, which take nothing until those run. */
    void open() {
        nodes.forEach(Node::install);
        lanes().reversed().forEach(Lane::open);
    }

    /** Takes no more, and returns once the runs in hand have ended and their sources know. */
    void close() throws InterruptedException {
        List<Lane> lanes = lanes();
        lanes.forEach(Lane::beginClosing);
        for (Lane lane : lanes) lane.awaitClosed();
        links.forEach(Link::retire);
    }

    /**
     * What must stay the same for a step to go on running. The members of a transaction are joined once, so they start
     * and end together.
     */
    private static List<Object> identity(Node node) {
        var identity = new ArrayList<Object>(List.of(
                node.plan.kind(), node.isSource(), node.role.needsPrimary(), Optional.ofNullable(node.plan.recipe())));
        LiveGroup scope = node.scope();
        List<Node> members = scope == null ? List.of() : scope.transactionMembers();
        if (scope != null && members.contains(node)) {
            identity.add(scope.plan.id());
            identity.add(requireNonNull(scope.plan.stateless()));
            members.forEach(member -> identity.add(Optional.ofNullable(member.plan.recipe())));
        }
        return identity;
    }

    private void addNode(NodePlan plan) {
        LiveGroup group = requireNonNull(groups.get(plan.groupId()));
        Step step = plan.step();
        if (group.parent == null && plan.kind() == NodePlan.Kind.INPUT_PORT) {
            step = facilities.options.feeds().get(plan.name());
        } else if (group.isRootExit(plan)) {
            step = facilities.options.drains().get(plan.name());
        }
        var node = new Node(facilities, facilities.station(plan.id()), plan, group, step != null ? step : new Relay());
        nodesById.put(plan.id(), node);
        group.lineage().forEach(around -> around.nodes.add(node));
    }

    private void addLink(ConnectionPlan plan, Graph before) {
        Link earlier = before.findLink(plan.id());
        Node from = requireNonNull(nodesById.get(plan.fromId()));
        var link = new Link(
                plan, from, requireNonNull(nodesById.get(plan.toId())), earlier == null ? new Meter() : earlier.meter);
        links.add(link);
        link.from.connect(link);
        link.to.inputs.add(link);
        LiveGroup owner = link.owner();
        if (owner != null) owner.lineage().forEach(around -> around.links.add(link));
        LiveGroup scope = link.from.scope();
        if (scope != null && !link.isStateless()) scope.exits.add(link);
    }
}
