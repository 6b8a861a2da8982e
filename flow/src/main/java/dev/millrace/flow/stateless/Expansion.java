package dev.millrace.flow.stateless;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.check.Topology;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Scheduling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a flow so that each {@link ExecuteStateless} is a stateless group around the flow that it names. The engine then
 * runs that like any other, transaction included. One round expands one level, given the steps that planning has made.
 */
public final class Expansion {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_FLOWS = 200;

    private final InnerFlows flows;
    private final boolean contactsHosts;
    private final List<Problem> problems = new ArrayList<>();

    /** Those that have been dealt with, well or not. */
    private final SequencedSet<String> stepIds = new LinkedHashSet<>();

    private int depth;

    public Expansion(InnerFlows flows, boolean contactsHosts) {
        this.flows = flows;
        this.contactsHosts = contactsHosts;
    }

    /** The catalog with the steps that expanded flows name. */
    public static Catalog withParts(Catalog catalog) {
        return catalog.with(StatelessEntrance.class, StatelessExit.class);
    }

    /** Whether a step is directly in the group that was made for it. */
    public static boolean isExpanded(String stepId, String groupId) {
        return groupId.equals(Housing.groupId(stepId));
    }

    /** Why flows could not be expanded, or were with a warning. */
    public List<Problem> problems() {
        return problems;
    }

    /** Nothing if there is no step left to expand. */
    public Optional<Flow> next(Flow flow, Review review) {
        if (review.steps().values().stream().noneMatch(ExecuteStateless.class::isInstance)) return Optional.empty();
        int before = stepIds.size();
        depth++;
        var round = new Round(flow, review);
        Group root = round.rewrite(flow.root(), flow.root().id());
        return stepIds.size() == before
                ? Optional.empty()
                : Optional.of(new Flow(root, round.contexts, round.externalServices));
    }

    /** The last review as users should see it, who know the steps and not what became of them. */
    public Review present(Review asWritten, Review expanded) {
        if (stepIds.isEmpty()) return expanded;
        var elements = new HashMap<>(expanded.elements());
        elements.putAll(asWritten.elements());
        List<Problem> all =
                expanded.problems().stream().map(this::blameStep).distinct().toList();
        return new Review(
                scheduled(expanded.draft()), all, expanded.steps(), elements, expanded.missing(), expanded.heritage());
    }

    private Problem blameStep(Problem problem) {
        String id = problem.elementId();
        String owner = stepIds.stream()
                .filter(step -> id != null && id.startsWith(Graft.prefix(step)))
                .findFirst()
                .orElse(id);
        return new Problem(
                problem.severity(),
                problem.location(),
                problem.subject(),
                problem.property(),
                problem.message(),
                owner);
    }

    /** Runs start at a step's entry port, so that is what must keep to the step's schedule. */
    private Plan scheduled(Plan plan) {
        var byEntry = new HashMap<String, Scheduling>();
        for (NodePlan node : plan.nodes()) {
            if (stepIds.contains(node.id())) byEntry.put(Housing.entryId(node.id()), node.scheduling());
        }
        List<NodePlan> nodes = plan.nodes().stream()
                .map(node -> node.placed(node.groupId(), byEntry.getOrDefault(node.id(), node.scheduling())))
                .toList();
        return new Plan(plan.groups(), nodes, plan.connections(), plan.services());
    }

    private final class Round {
        final List<ParameterContext> contexts;
        final Map<String, String> externalServices;
        private final Flow flow;
        private final Review review;
        private final Topology topology;

        Round(Flow flow, Review review) {
            this.flow = flow;
            this.review = review;
            this.topology = new Topology(review.draft());
            this.contexts = new ArrayList<>(flow.contexts());
            this.externalServices = new LinkedHashMap<>(flow.externalServices());
        }

        Group rewrite(Group group, String groupId) {
            Group changed = group.withElements(group.elements().stream()
                    .map(element -> element instanceof Group child ? rewrite(child, idInPlan(groupId, child)) : element)
                    .toList());
            for (ProcessorSpec spec : group.all(ProcessorSpec.class)) {
                String id = idInPlan(groupId, spec);
                if (review.steps().get(id) instanceof ExecuteStateless step
                        && !isExpanded(id, groupId)
                        && stepIds.add(id)) changed = expand(changed, spec, topology.node(id), step.settings);
            }
            return changed;
        }

        private String idInPlan(String groupId, Element element) {
            String qualified = groupId + "/" + element.id();
            return review.elements().containsKey(qualified) ? qualified : element.id();
        }

        private Group expand(Group around, ProcessorSpec spec, NodePlan node, ExecuteStateless.Settings settings) {
            var fit = new Fit(spec, node, settings, problems);
            Flow inner = load(node.id(), spec, settings.address(), fit);
            boolean isFed = topology.isFed(node);
            if (inner == null || !fit.checkPorts(inner.root(), isFed)) return around;
            if (topology.statelessGroup(node) != null) {
                fit.warn(
                        null,
                        "it is inside a stateless flow, so it is part of that flow's runs: a failure rolls those back, and its own"
                                + " \"failure\" and \"timeout\" stay unused.");
            }
            var graft = new Graft(node.id(), inner);
            contexts.addAll(graft.contexts(fit.parameters(flow, inner)));
            inner.externalServices().forEach(externalServices::putIfAbsent);

            var housing =
                    new Housing((ProcessorSpec) spec.with(spec.header().withId(node.id())), settings, graft.root());
            List<Connection> leaving = around.all(Connection.class).stream()
                    .filter(link -> link.from().id().equals(spec.id()))
                    .toList();
            Group built = housing.build(around, leaving, isFed);
            return around.withElements(around.elements().stream()
                    .map(element -> element instanceof Connection link
                            ? redirected(link, spec, node.id())
                            : element.equals(spec) ? built : element)
                    .toList());
        }

        private @Nullable Flow load(String id, ProcessorSpec spec, FlowAddress address, Fit fit) {
            if (depth > MAX_DEPTH) {
                fit.error(
                        address.property(),
                        "flows run each other more than " + MAX_DEPTH + " deep here. Check that none runs itself.");
            } else if (stepIds.size() > MAX_FLOWS) {
                fit.error(address.property(), "the flow runs more than " + MAX_FLOWS + " others, which is the limit.");
            } else if (!contactsHosts && !address.isLocalFile()) {
                fit.warn(
                        address.property(),
                        "no host is contacted here, so the flow that it runs was not checked. Download it, and check the file.");
            } else {
                try {
                    return flows.load(id, address, spec.header().location());
                } catch (IOException e) {
                    fit.error(address.property(), "the flow cannot be loaded: " + e.getMessage());
                }
            }
            return null;
        }

        private static Connection redirected(Connection link, ProcessorSpec spec, String id) {
            var from = link.from().id().equals(spec.id())
                    ? new Connection.End(Housing.portId(id, link), null)
                    : link.from();
            var to = link.to().id().equals(spec.id()) ? new Connection.End(Housing.entryId(id), null) : link.to();
            return link.between(from, to);
        }
    }
}
