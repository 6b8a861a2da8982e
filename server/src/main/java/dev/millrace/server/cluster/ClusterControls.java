package dev.millrace.server.cluster;

import dev.millrace.api.Severity;
import dev.millrace.engine.Controls;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Status;
import dev.millrace.engine.store.Rested;
import dev.millrace.server.http.Role;
import dev.millrace.server.watch.Statistics;
import dev.millrace.server.watch.StepStatistics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Has every node, or one, do what a person has asked for. */
final class ClusterControls {
    private final Roster roster;
    private final Engine engine;
    private final ClusterFigures figures;
    private final ClusterQueues queues;
    private final Question<Order, Boolean> orders;
    private final Question<String, State> states;

    private enum Verb {
        RESET_COUNTER,
        RUN_ONCE,
        TERMINATE,
        CLEAR_STATE
    }

    private record Order(Verb verb, List<String> targets) {}

    private record State(Map<String, String> entries) {}

    ClusterControls(Question.Line line, Engine engine, ClusterFigures figures, ClusterQueues queues) {
        this.roster = line.roster();
        this.engine = engine;
        this.figures = figures;
        this.queues = queues;
        this.orders = new Question<>(line, "order", Order.class, Boolean.class, Duration.ofSeconds(15), this::carryOut);
        this.states = new Question<>(
                line, "state", String.class, State.class, Question.QUICK, id -> new State(engine.state(id)));
    }

    /** @param node the id of one; null for all */
    Controls of(@Nullable String node) {
        return new Controls() {
            @Override
            public Status status() {
                return asStatus(figures.of(node).statistics(Role.OPERATOR));
            }

            @Override
            public List<Rested> listQueue(String id, long from, int limit) {
                return queues.list(node, id, from, limit);
            }

            @Override
            public long emptyQueue(String id) {
                return queues.empty(node, id);
            }

            @Override
            public void resetCounter(String name) {
                order(Verb.RESET_COUNTER, List.of(name));
            }

            @Override
            public void runOnce(String id) {
                order(Verb.RUN_ONCE, List.of(id));
            }

            // A node that does not answer stops the steps all the same, when it hears that they are to stop.
            @Override
            public void terminate(Collection<String> ids) {
                Gathered<Boolean> gathered = orders.ask(node, new Order(Verb.TERMINATE, List.copyOf(ids)));
                gathered.silent()
                        .forEach(id -> engine.report(
                                Severity.WARN,
                                "No answer came from " + roster.nameOf(id) + ", so its calls may go on."));
            }

            @Override
            public Map<String, String> state(String componentId) {
                return merged(states.ask(node, componentId));
            }

            @Override
            public void clearState(String id) {
                order(Verb.CLEAR_STATE, List.of(id));
            }

            private void order(Verb verb, List<String> targets) {
                orders.ask(node, new Order(verb, targets)).fromAllMembers();
            }
        };
    }

    private boolean carryOut(Order order) {
        switch (order.verb()) {
            case RESET_COUNTER -> order.targets().forEach(engine::resetCounter);
            case RUN_ONCE -> order.targets().forEach(engine::runOnce);
            case TERMINATE -> engine.terminate(order.targets());
            case CLEAR_STATE -> order.targets().forEach(engine::clearState);
        }
        return true;
    }

    /** The primary alone has the state of its steps. Where several nodes have some, each key says whose it is. */
    private Map<String, String> merged(Gathered<State> gathered) {
        gathered.answers().values().removeIf(state -> state.entries().isEmpty());
        var entries = new TreeMap<String, String>();
        gathered.answers().forEach((node, state) -> {
            String prefix = gathered.answers().size() == 1 ? "" : "[" + roster.nameOf(node) + "] ";
            state.entries().forEach((key, value) -> entries.put(prefix + key, value));
        });
        gathered.silent().forEach(node -> entries.put("[" + roster.nameOf(node) + "]", "This node does not answer."));
        return entries;
    }

    /** The names are this node's, and the numbers the cluster's. */
    private Status asStatus(Statistics sums) {
        Status own = engine.status();
        var steps = new ArrayList<Status.Step>();
        for (Status.Step step : own.steps()) {
            StepStatistics sum = sums.steps().get(step.id());
            if (sum == null) continue;
            steps.add(new Status.Step(
                    step.id(),
                    step.path(),
                    step.type(),
                    step.isProcessor(),
                    sum.running(),
                    sum.in(),
                    sum.sent(),
                    sum.failed(),
                    sum.bytesOut(),
                    Duration.ofMillis(sum.busyMillis()),
                    sum.gauges(),
                    sum.bytesIn(),
                    sum.activeCalls(),
                    sum.trouble(),
                    sum.nextFiring(),
                    step.lastFiring()));
        }
        Map<String, String> names =
                own.queues().stream().collect(Collectors.toMap(Status.Queue::id, Status.Queue::name));
        var waiting = new ArrayList<Status.Queue>();
        sums.queues()
                .forEach((id, sum) -> waiting.add(new Status.Queue(
                        id,
                        names.getOrDefault(id, "the queue " + id),
                        sum.count(),
                        sum.bytes(),
                        sum.obstacle(),
                        sum.passed(),
                        sum.oldest(),
                        null)));
        return new Status(steps, waiting, sums.counters(), Objects.requireNonNullElse(sums.missing(), List.of()));
    }
}
