package dev.millrace.flow.check;

import dev.millrace.api.Service;
import dev.millrace.api.Severity;
import dev.millrace.api.Step;
import dev.millrace.expression.Environment;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a flow, which makes its plan and finds its problems. */
final class Draft {
    private final List<Problem> problems = new ArrayList<>();
    private final List<GroupPlan> groups = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final List<ConnectionPlan> connections = new ArrayList<>();
    private final Map<String, Element> elements = new HashMap<>();
    private final Set<String> faulty = new HashSet<>();
    private final Group root;
    private final PlanIds ids;
    private final ParameterContexts contexts;
    private final Components components;

    Draft(Flow flow, Catalog catalog, boolean readsFiles, Components.@Nullable Revision revision) {
        root = flow.root();
        ids = new PlanIds(root);
        contexts = new ParameterContexts(flow.contexts(), readsFiles, problems);
        components = new Components(catalog, flow, ids, revision);
    }

    /** @param known what was found before this pass, and counts with what it finds */
    Review review(Environment environment, List<Problem> known) {
        problems.addAll(known);
        add(new Scope(root, root.id(), ids, null, environment, contexts, problems));
        var nodePlans = new ArrayList<NodePlan>();
        var subjects = new HashMap<String, Subject>();
        var steps = new HashMap<String, Step>();
        for (Node node : nodes) {
            if (node.step() != null) steps.put(node.id(), node.step());
            nodePlans.add(node.plan());
            subjects.put(node.id(), node.subject());
            elements.put(node.id(), node.element());
            if (node.isSpoiled()) faulty.add(node.id());
        }
        var plan =
                new Plan(List.copyOf(groups), List.copyOf(nodePlans), List.copyOf(connections), components.services());
        plan = new Transactions(plan).join(subjects);

        // A stable sort, so that what was built in code stays in the order in which it was found.
        problems.sort(Comparator.comparingInt(problem -> problem.location().line()));
        return new Review(
                Validity.mark(plan, withReported(faulty)),
                List.copyOf(problems),
                Map.copyOf(steps),
                Map.copyOf(elements),
                components.missing(),
                new Heritage(environment, components.byId()));
    }

    /** Adds the elements that have errors, and the steps whose connections do. */
    private Set<String> withReported(Set<String> elementIds) {
        for (Problem problem : problems) {
            if (problem.severity() == Severity.ERROR && problem.elementId() != null)
                elementIds.add(problem.elementId());
        }
        for (ConnectionPlan connection : connections) {
            if (elementIds.contains(connection.id())) elementIds.add(connection.fromId());
        }
        return elementIds;
    }

    /** Makes one of the root's services, whether or not anything uses it. */
    Service service(ServiceSpec spec, Environment environment) {
        Service service = components.use(
                spec, Service.class, new Scope(root, root.id(), ids, null, environment, contexts, problems));
        List<Problem> errors = problems.stream()
                .filter(problem -> problem.severity() == Severity.ERROR)
                .toList();
        if (service == null || !errors.isEmpty()) throw new InvalidFlowException(errors);
        return service;
    }

    /** Adds a group and all inside it, and returns its ports. */
    private List<Node> add(Scope scope) {
        groups.add(scope.plan());
        elements.put(scope.id(), scope.group());
        if (contexts.isFaulty(scope.group().parameterContext())) faulty.add(scope.id());
        var ends = new ArrayList<Node>();
        var ports = new ArrayList<Node>();
        var seen = new HashSet<String>();
        for (Element element : scope.group().elements()) {
            String id = ids.of(scope, element);
            if (!seen.add(element.id())) {
                scope.subjectOf(element, "id " + element.id())
                        .error("something else in the group has this id. Change one of them.");
            } else if (element instanceof Group inner) {
                ends.addAll(add(new Scope(inner, id, ids, scope, scope.environment(), contexts, problems)));
            } else if (element instanceof ServiceSpec service) {
                elements.put(id, service);
                if (scope.isEnabled()) components.consider(service, scope);
            } else if (element instanceof RemoteGroup) {
                scope.subjectOf(element, "remote process group")
                        .error("Millrace does not support site-to-site. Pass the data through Kafka or HTTP instead.");
            } else if (element instanceof ProcessorSpec || element instanceof Port || element instanceof Funnel) {
                var node = new Node(id, element, scope, components);
                nodes.add(node);
                ends.add(node);
                if (element instanceof Port) ports.add(node);
            }
        }
        var wiring = new Wiring(scope, ends);
        for (Connection connection : scope.group().all(Connection.class)) {
            ConnectionPlan plan = wiring.connect(ids.of(scope, connection), connection, problems);
            if (plan == null) continue;
            connections.add(plan);
            elements.put(plan.id(), connection);
        }
        return ports;
    }
}
