package dev.millrace.flow.check;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Source;
import dev.millrace.api.TransactionalSink;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which sinks share a source's transaction, and can say why none does. */
final class Transactions {
    private static final int MOST_ORIGINS_NAMED = 5;

    private final Plan plan;
    private final Topology topology;
    private final Map<String, List<NodePlan>> statelessMembers = new HashMap<>();

    /**
     * What a source can have.
     *
     * @param sinks those that share its transaction; none if it has none
     * @param obstacles clauses that say why it has none, or why some sinks are left out
     */
    record Offer(List<NodePlan> sinks, List<String> obstacles) {}

    Transactions(Plan plan) {
        this.plan = plan;
        this.topology = new Topology(plan);
        for (NodePlan node : plan.nodes()) {
            GroupPlan group = topology.statelessGroup(node);
            if (group != null && node.enabled())
                statelessMembers
                        .computeIfAbsent(group.id(), id -> new ArrayList<>())
                        .add(node);
        }
    }

    /** The plan with its transactions. A source that needs one and cannot have it is reported to its subject. */
    Plan join(Map<String, Subject> subjects) {
        var joined = new LinkedHashMap<String, GroupPlan>();
        for (GroupPlan group : plan.groups()) joined.put(group.id(), group);
        for (NodePlan node : plan.nodes()) {
            refuseDeadLetters(node, subjects);
            Source<?> source = topology.source(node);
            if (source == null) continue;
            Offer offer = offer(node);
            GroupPlan group = topology.statelessGroup(node);
            if (group != null && !offer.sinks().isEmpty())
                joined.put(group.id(), withTransaction(group, node, offer.sinks()));
            refuseConflicts(offer.sinks(), subjects);
            Optional<String> need = source.needsTransaction();
            if (need.isPresent() && !offer.obstacles().isEmpty() && !hasUnmadeStep(group)) {
                report(requireNonNull(subjects.get(node.id())), need.get(), offer);
            }
        }
        return new Plan(List.copyOf(joined.values()), plan.nodes(), plan.connections(), plan.services());
    }

    private void refuseDeadLetters(NodePlan node, Map<String, Subject> subjects) {
        GroupPlan group = topology.statelessGroup(node);
        String topic = group == null ? null : requireNonNull(group.stateless()).deadLetterTopic();
        if (group == null || topic == null || !node.enabled() || !isOrigin(node, group)) return;
        Source<?> source = topology.source(node);
        Optional<String> obstacle = source == null ? Optional.of("it is a port") : source.deadLetterObstacle(topic);
        obstacle.ifPresent(why -> requireNonNull(subjects.get(node.id()))
                .error("it cannot use the \"Dead Letter Topic\" of " + group.path() + ": " + clause(why)
                        + ". Change or remove that setting."));
    }

    private static void refuseConflicts(List<NodePlan> sinks, Map<String, Subject> subjects) {
        for (int i = 1; i < sinks.size(); i++) {
            NodePlan first = sinks.getFirst();
            Subject subject = requireNonNull(subjects.get(sinks.get(i).id()));
            sink(first)
                    .conflict(sink(sinks.get(i)))
                    .ifPresent(why -> subject.error(
                            "it cannot share a transaction with " + first.path() + ": " + clause(why) + "."));
        }
    }

    private static TransactionalSink<?> sink(NodePlan node) {
        return (TransactionalSink<?>) requireNonNull(node.step());
    }

    Offer offer(NodePlan node) {
        if (node.kind() == NodePlan.Kind.INPUT_PORT)
            return new Offer(List.of(), List.of("an input port cannot take part in a transaction"));
        GroupPlan group = topology.statelessGroup(node);
        if (group == null) return new Offer(List.of(), List.of("it is not in a stateless group"));
        Source<?> source = topology.source(node);
        if (source == null) return new Offer(List.of(), List.of());
        var otherOrigins = new ArrayList<String>();
        var sinks = new ArrayList<NodePlan>();
        var obstacles = new ArrayList<String>();
        for (NodePlan member : members(group)) {
            if (member.id().equals(node.id())) continue;
            if (isOrigin(member, group)) {
                otherOrigins.add(member.path() + " also brings data into the group");
                if (otherOrigins.size() == MOST_ORIGINS_NAMED) return new Offer(List.of(), otherOrigins);
            } else if (member.step() instanceof TransactionalSink<?> sink) {
                Optional<String> obstacle = sink.obstacle(source);
                if (obstacle.isEmpty()) sinks.add(member);
                else obstacles.add(member.path() + " cannot join the transaction: " + clause(obstacle.get()));
            }
        }
        if (sinks.isEmpty() && obstacles.isEmpty())
            obstacles.add("no step in the group can store its position with the output");
        obstacles.addAll(0, otherOrigins);
        return new Offer(otherOrigins.isEmpty() ? sinks : List.of(), obstacles);
    }

    /** A component's reason, fit to be joined with others. */
    static String clause(String reason) {
        return reason.endsWith(".") ? reason.substring(0, reason.length() - 1) : reason;
    }

    private boolean isOrigin(NodePlan node, GroupPlan group) {
        boolean entrance =
                node.kind() == NodePlan.Kind.INPUT_PORT && node.groupId().equals(group.id());
        // The root's input ports are fed from outside the flow.
        return topology.source(node) != null || (entrance && (topology.isFed(node) || group.parentId() == null));
    }

    /** Such a step has been reported, and may be the sink that seems to be missing. */
    boolean hasUnmadeStep(@Nullable GroupPlan group) {
        return group != null && members(group).stream().anyMatch(Topology::isUnmade);
    }

    private List<NodePlan> members(GroupPlan group) {
        return statelessMembers.getOrDefault(group.id(), List.of());
    }

    private static void report(Subject subject, String setting, Offer offer) {
        String reasons = String.join("; ", offer.obstacles());
        if (offer.sinks().isEmpty()) {
            subject.error(
                    setting,
                    "this leaves acknowledging to a transaction, and there can be none: " + reasons
                            + ". Make it the only source of a stateless group whose sinks can join it, or change this setting.");
        } else {
            subject.warn("some of its output is not exactly once: " + reasons + ".");
        }
    }

    private static GroupPlan withTransaction(GroupPlan group, NodePlan source, List<NodePlan> sinks) {
        GroupPlan.Stateless given = requireNonNull(group.stateless());
        var stateless = new GroupPlan.Stateless(
                given.timeout(), source.id(), sinks.stream().map(NodePlan::id).toList(), given.deadLetterTopic());
        return new GroupPlan(
                group.id(),
                group.path(),
                group.parentId(),
                group.admission(),
                group.batchOutput(),
                stateless,
                group.keepAllContent());
    }
}
