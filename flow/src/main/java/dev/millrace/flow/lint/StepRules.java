package dev.millrace.flow.lint;

import dev.millrace.api.Route;
import dev.millrace.api.Step;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.StatelessHost;
import dev.millrace.flow.schedule.Timing;
import dev.millrace.flow.text.Hints;
import java.time.Duration;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** How single processors are scheduled and set. */
record StepRules(Graph graph) {
    private static final Pattern FAILURE = Pattern.compile("(?i)(.*[ ._-])?failure");
    private static final Pattern KAFKA = Pattern.compile("ConsumeKafka(_\\w+)?");
    private static final Pattern SOCKET = Pattern.compile("Listen(TCP|UDP|Syslog)");
    private static final Pattern PUBLISHER = Pattern.compile("PublishKafka\\w*");
    private static final Pattern QUICK =
            Pattern.compile("UpdateAttribute|RouteOnAttribute|ReplaceText|Log(Attribute|Message)");
    private static final Pattern QUERY_OR_COMMAND =
            Pattern.compile("ExecuteSQL\\w*|GenerateTableFetch|Select\\w+QL|ExecuteStreamCommand");
    private static final Duration SLOW_QUERY = Duration.ofMinutes(1);
    private static final Duration SLOW_REQUEST = Duration.ofSeconds(5);
    private static final int SHORT_QUEUE = 100;

    void check() {
        for (Box box : graph.boxes()) {
            if (box.listsShared() && !box.isPrimaryOnly() && !graph.topology().isFed(box.node())) {
                graph.report(Rule.LISTING_ON_ALL_NODES, box, null, "it runs on all nodes");
            }
            if (takesMessagesSingly(box) || splitsForKafka(box)) {
                graph.report(Rule.FLOWFILE_PER_MESSAGE, box, null, "it makes a FlowFile of each message");
            }
            checkFailures(box);
            if (box.type().equals("GenerateFlowFile")) checkTrigger(box);
        }
    }

    private static boolean takesMessagesSingly(Box box) {
        if (box.is(SOCKET)) return box.property("Max Batch Size").orElse("1").equals("1");
        if (!box.is(KAFKA) && !box.type().equals("ConsumeMQTT")) return false;
        return box.property("Processing Strategy")
                .map("FLOW_FILE"::equalsIgnoreCase)
                .orElseGet(
                        () -> box.property("Message Demarcator", "message-demarcator", "Record Reader", "record-reader")
                                .isEmpty());
    }

    private boolean splitsForKafka(Box box) {
        boolean singly = (box.type().equals("SplitText") && box.has("1", "Line Split Count"))
                || (box.type().equals("SplitRecord") && box.has("1", "Records Per Split"));
        return singly
                && graph.topology().leaving(box.node()).stream()
                        .filter(connection -> connection.routes().contains(new Route("splits")))
                        .anyMatch(connection -> graph.box(connection.toId())
                                .filter(next -> next.is(PUBLISHER))
                                .isPresent());
    }

    private void checkFailures(Box box) {
        Step step = box.node().step();
        if (step instanceof StatelessHost && !hasInput(box)) return;
        var dropped = new TreeSet<String>();
        for (String name : box.spec().terminated()) {
            if (FAILURE.matcher(name).matches()
                    && (step == null || step.routes().contains(new Route(name)))) dropped.add(name);
        }
        for (ConnectionPlan connection : graph.topology().leaving(box.node())) {
            for (Route route : connection.routes()) dropped.remove(route.name());
        }
        if (dropped.isEmpty()
                || box.has("Rollback", "Failure Strategy")
                || box.has("true", "Rollback On Failure", "rollback-on-failure")) return;
        graph.report(Rule.FAILURE_TERMINATED, box, null, "it auto-terminates " + Hints.quoted(dropped));
    }

    private boolean hasInput(Box box) {
        return graph.topology().entering(box.node()).stream()
                .anyMatch(
                        connection -> graph.topology().node(connection.fromId()).enabled());
    }

    private void checkTrigger(Box trigger) {
        // A stateless group finishes one run before it takes the next trigger.
        Timing timing = trigger.node().scheduling().timing();
        if (timing.overlap() != Timing.Overlap.ALLOW
                || timing.schedules().stream()
                        .anyMatch(schedule ->
                                schedule.followsClock() || !schedule.name().isEmpty())
                || graph.topology().statelessGroup(trigger.node()) != null) return;
        Duration period = timing.schedules().isEmpty()
                ? Duration.ZERO
                : timing.schedules().getFirst().interval();
        Predicate<ConnectionPlan> unbounded = connection ->
                connection.expiry().isZero() && (connection.maxCount() == 0 || connection.maxCount() > SHORT_QUEUE);
        Predicate<ConnectionPlan> passesQuickly = connection -> graph.isPassage(connection.toId())
                || graph.box(connection.toId()).filter(next -> next.is(QUICK)).isPresent();
        graph.forward(graph.topology().leaving(trigger.node()), unbounded.and(passesQuickly)).stream()
                .filter(unbounded)
                .flatMap(connection -> graph.box(connection.toId()).stream())
                .filter(next -> period.compareTo(mayTake(next)) < 0)
                .findFirst()
                .ifPresent(slow -> graph.report(
                        Rule.TRIGGER_PILE_UP,
                        trigger,
                        null,
                        "it fires "
                                + (period.isZero()
                                        ? "without a pause"
                                        : "every " + trigger.spec().options().text(ProcessorSpec.RUN_SCHEDULE))
                                + ", whether or not " + slow + " has finished"));
    }

    private static Duration mayTake(Box box) {
        if (box.is(QUERY_OR_COMMAND)) return SLOW_QUERY;
        return box.type().equals("InvokeHTTP") ? SLOW_REQUEST : Duration.ZERO;
    }
}
