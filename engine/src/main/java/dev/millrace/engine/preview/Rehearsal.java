package dev.millrace.engine.preview;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.StandaloneService;
import dev.millrace.api.Step;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Preview;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Scheduling;
import dev.millrace.flow.plan.ServicePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Runs a copy of the pure steps from one on in an engine of its own, with an output port on every route. */
public final class Rehearsal {
    private static final String ROOT = "(preview)";
    private static final String SAMPLE = "(sample)";
    private static final int MAX_STEPS = 200;
    private static final long MEMORY = 32 << 20;

    private final Plan plan;
    private final Preview.Limits limits;
    private final Map<String, NodePlan> planned = new HashMap<>();
    private final Map<String, List<ConnectionPlan>> leaving = new HashMap<>();
    private final Map<String, NodePlan> nodes = new LinkedHashMap<>();
    private final List<ConnectionPlan> connections = new ArrayList<>();
    private final Map<String, Catch> catches = new LinkedHashMap<>();
    private final Set<String> notRun = new LinkedHashSet<>();
    private final List<String> problems = new CopyOnWriteArrayList<>();

    public Rehearsal(Plan plan, String stepId, Preview.Limits limits) {
        this.plan = plan;
        this.limits = limits;
        plan.nodes().forEach(node -> planned.put(node.id(), node));
        for (ConnectionPlan connection : plan.connections())
            leaving.computeIfAbsent(connection.fromId(), first -> new ArrayList<>())
                    .add(connection);
        if (!planned.containsKey(stepId))
            throw new IllegalArgumentException("The flow has no step with the id " + stepId);
        nodes.put(SAMPLE, NodePlan.added(SAMPLE, ROOT, SAMPLE, NodePlan.Kind.INPUT_PORT, null, Scheduling.DEFAULT));
        follow(SAMPLE, Set.of(), stepId, new HashSet<>());
    }

    public Preview run(List<FlowFile> sample) throws IOException, InterruptedException {
        if (!connections.isEmpty()) {
            Path folder = Files.createTempDirectory("millrace-preview");
            try {
                runIn(folder, sample);
            } finally {
                try (Stream<Path> files = Files.walk(folder)) {
                    for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
                }
            }
        }
        List<Preview.Sent> outputs = catches.values().stream()
                .map(Catch::sent)
                .filter(sent -> sent.count() > 0)
                .toList();
        return new Preview(outputs, List.copyOf(notRun), List.copyOf(problems));
    }

    private void runIn(Path folder, List<FlowFile> sample) throws IOException, InterruptedException {
        EngineOptions options = EngineOptions.of(folder, bulletin -> problems.add(bulletin.toString()))
                .withMemoryBudget(MEMORY)
                .withSwitches(Set.of(EngineOptions.TestSwitch.UNSYNCED))
                .withPorts(Map.of(SAMPLE, new Sample(sample)), Map.copyOf(catches));
        var root = new GroupPlan(ROOT, ROOT, null, GroupPlan.Admission.UNBOUNDED, false, null, false);
        List<ServicePlan> services = plan.services().stream()
                .filter(each -> !(each.service() instanceof StandaloneService))
                .toList();
        try (var engine = new Engine(
                        new Plan(List.of(root), List.copyOf(nodes.values()), connections, services), options);
                ExecutorService watcher = Executors.newVirtualThreadPerTaskExecutor()) {
            engine.open();
            engine.startSteps(nodes.keySet());
            Future<List<String>> stuck = watcher.submit(() -> engine.awaitIdle(Duration.ZERO));
            try {
                problems.addAll(stuck.get(limits.time().toMillis(), TimeUnit.MILLISECONDS));
            } catch (TimeoutException | ExecutionException e) {
                problems.add(
                        "The preview was stopped after " + limits.time().toMillis() + " ms. Try a smaller sample.");
                engine.terminate(nodes.keySet());
            } finally {
                stuck.cancel(true);
            }
        }
    }

    private void follow(String fromId, Set<Route> routes, String toId, Set<String> path) {
        if (path.contains(toId)) return;
        NodePlan node = requireNonNull(planned.get(toId));
        if (!isPure(node) || (nodes.size() > MAX_STEPS && !nodes.containsKey(toId))) {
            notRun.add(toId);
            return;
        }
        connect(fromId, routes, toId);
        if (nodes.containsKey(toId)) return;
        Step step = node.step();
        // Ports lose their meaning outside their groups.
        NodePlan.Kind kind = step == null ? NodePlan.Kind.FUNNEL : node.kind();
        nodes.put(
                toId,
                new NodePlan(
                        toId,
                        ROOT,
                        node.name(),
                        node.path(),
                        node.type(),
                        kind,
                        true,
                        true,
                        step,
                        node.recipe(),
                        Set.of(),
                        Scheduling.IMPATIENT));
        for (Route route : step == null ? Set.of(EngineOptions.PORT) : step.routes()) {
            String port = "(output " + catches.size() + ")";
            catches.put(port, new Catch(toId, route, limits.files()));
            nodes.put(port, NodePlan.added(port, ROOT, port, NodePlan.Kind.OUTPUT_PORT, null, Scheduling.DEFAULT));
            connect(toId, Set.of(route), port);
        }
        path.add(toId);
        for (ConnectionPlan onward : leaving.getOrDefault(toId, List.of()))
            follow(toId, onward.routes(), onward.toId(), path);
        path.remove(toId);
    }

    private void connect(String fromId, Set<Route> routes, String toId) {
        connections.add(ConnectionPlan.added("(queue " + connections.size() + ")", fromId, toId, routes));
    }

    /** A step that is only badly wired, as one is while it is being added, can still be tried. */
    private static boolean isPure(NodePlan node) {
        return switch (node.step()) {
            case null -> node.kind() != NodePlan.Kind.PROCESSOR;
            case Processor processor -> processor.purity() == Purity.PURE;
            default -> node.step() instanceof Gatherer;
        };
    }
}
