package dev.millrace.server.cluster;

import dev.millrace.cluster.Member;
import dev.millrace.server.nodes.ClusterView;
import dev.millrace.server.nodes.ClusterView.NodeState;
import dev.millrace.server.watch.QueueStatistics;
import dev.millrace.server.watch.Statistics;
import dev.millrace.server.watch.StepStatistics;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Describes the nodes by what they have answered. */
final class NodeViews {
    private NodeViews() {}

    static ClusterView of(String name, Question.Line line, Gathered<Statistics> gathered) {
        Optional<List<Member>> members = line.reach().members();
        List<ClusterView.NodeView> nodes = line.roster().all().stream()
                .sorted(Comparator.comparing(Roster.Node::name))
                .map(node -> {
                    Statistics figures = gathered.answers().get(node.id());
                    NodeState state = figures != null
                            ? NodeState.UP
                            : gathered.down().contains(node.id()) ? NodeState.DOWN : NodeState.SILENT;
                    return new ClusterView.NodeView(
                            node.id(),
                            node.name(),
                            node.url(),
                            state,
                            members.orElse(List.of()).contains(new Member(node.id(), true)),
                            node.id().equals(line.ownId()),
                            figures == null ? null : share(figures));
                })
                .toList();
        return new ClusterView(name, members.isEmpty() ? line.reach().problem() : null, nodes);
    }

    private static ClusterView.NodeShare share(Statistics figures) {
        Collection<QueueStatistics> queues = figures.queues().values();
        Collection<StepStatistics> steps = figures.steps().values();
        return new ClusterView.NodeShare(
                figures.revision(),
                queues.stream().mapToLong(QueueStatistics::count).sum(),
                queues.stream().mapToLong(QueueStatistics::bytes).sum(),
                steps.stream().mapToLong(StepStatistics::in).sum(),
                steps.stream().mapToDouble(StepStatistics::inRate).sum(),
                steps.stream().mapToDouble(StepStatistics::load).sum());
    }
}
