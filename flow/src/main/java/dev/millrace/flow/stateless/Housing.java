package dev.millrace.flow.stateless;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Processor;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the stateless group that takes the place of one {@link ExecuteStateless}:
 *
 * <pre>
 * entry port -+-> the step itself: original, failure, timeout ------> a port for each
 *             +-> entrance -> the inner flow -> exits: output ------> outgoing connection
 * </pre>
 *
 * The step and its connections keep their ids, and so their state and their queues.
 */
final class Housing {
    /** As in NiFi, the step's schedule is that of the flow's sources. */
    private static final List<Option<?>> SCHEDULE = List.of(
            ProcessorSpec.STRATEGY,
            ProcessorSpec.RUN_SCHEDULE,
            ProcessorSpec.EXECUTION,
            ProcessorSpec.SCHEDULES,
            ProcessorSpec.TIME_ZONE,
            ProcessorSpec.OVERLAP,
            ProcessorSpec.MISSED);

    private final ProcessorSpec step;
    private final ExecuteStateless.Settings settings;
    private final Group inner;
    private final List<Element> elements = new ArrayList<>();
    private final List<String> exits = new ArrayList<>();

    /** @param step with its id in the plan */
    Housing(ProcessorSpec step, ExecuteStateless.Settings settings, Group inner) {
        this.step = step;
        this.settings = settings;
        this.inner = inner;
    }

    static String groupId(String stepId) {
        return Graft.prefix(stepId) + "group";
    }

    static String entryId(String stepId) {
        return Graft.prefix(stepId) + "entry";
    }

    static String portId(String stepId, Connection leaving) {
        return Graft.prefix(stepId) + "port " + leaving.id();
    }

    static List<Port> ports(Group group, Port.Direction direction) {
        return group.all(Port.class).stream()
                .filter(port -> port.direction() == direction)
                .toList();
    }

    static List<String> failurePorts(ExecuteStateless.Settings settings) {
        return Stream.of(Objects.requireNonNullElse(settings.failurePorts(), "").split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** @param around the group that the step is in */
    Group build(Group around, List<Connection> leaving, boolean isFed) {
        var entry = new Port(header(entryId(step.id()), "input"), Port.Direction.INPUT, Options.DEFAULTS);
        elements.add(isFed ? entry : entry.with(Option.STATE, Option.State.DISABLED.name()));
        elements.add(step);
        // The first connection gets the FlowFile itself, and later ones a clone.
        connect(entry.id(), step.id(), List.of());
        if (isFed) addEntrance(entry);

        Options own = Options.DEFAULTS
                .with(Group.CONCURRENCY, inner.options().text(Group.CONCURRENCY))
                .with(Group.OUTBOUND, inner.options().text(Group.OUTBOUND));
        Group placed = new Group(
                inner.header().withName(step.name()),
                own,
                inner.parameterContext(),
                inner.variables(),
                inner.elements());
        elements.add(isFed ? placed : scheduled(placed));

        boolean hasOutput = leaving.stream().anyMatch(Housing::takesOutput);
        for (Port port : ports(inner, Port.Direction.OUTPUT)) addExit(port, hasOutput);
        leaving.forEach(this::addPort);

        // What else the flow's root asks for, such as a dead-letter topic, is for the outermost stateless group to
        // have.
        Options options = inner.options().with(Group.TIMEOUT, settings.timeout().toNanos() + " ns");
        for (Option<?> option : List.of(Group.CONCURRENCY, Group.OUTBOUND, Option.STATE))
            options = options.with(option, option.defaultText());
        // Having no name, it adds nothing to the paths in messages.
        return new Group(nameless(groupId(step.id())), options, around.parameterContext(), Map.of(), elements)
                .stateless();
    }

    private void addEntrance(Port entry) {
        List<Port> ports = ports(inner, Port.Direction.INPUT);
        String names = ports.stream().map(Port::name).collect(Collectors.joining("\n"));
        ProcessorSpec entrance =
                helper("entrance", "entrance", StatelessEntrance.class).with(StatelessEntrance.PORTS, names);
        if (settings.inputPort() != null) {
            PropertyValue asWritten =
                    requireNonNull(step.configuration().properties().get(ExecuteStateless.INPUT_PORT));
            entrance = entrance.with(entrance.configuration().with(ExecuteStateless.INPUT_PORT, asWritten));
        }
        if (settings.storage() == ExecuteStateless.Storage.HEAP)
            entrance = entrance.with(
                    ExecuteStateless.MAX_INPUT_SIZE, settings.maxInputSize().bytes() + " B");
        elements.add(entrance);
        connect(entry.id(), entrance.id(), List.of());
        for (Port port : ports) connect(entrance.id(), port.id(), List.of(port.name()));
    }

    private void addExit(Port port, boolean hasOutput) {
        boolean fails = failurePorts(settings).contains(port.name())
                || port.options().text(Port.ROLE).equalsIgnoreCase(Port.Role.FAILURE.name());
        ProcessorSpec exit = helper("exit " + port.id(), port.name(), StatelessExit.class)
                .with(StatelessExit.FAILS, String.valueOf(fails));
        exit = exit.with(exit.configuration().withAnnotationData(port.name()));
        // If output is neither connected nor terminated, the step itself says so.
        elements.add(hasOutput ? exit : exit.terminating(ExecuteStateless.OUTPUT.name()));
        connect(port.id(), exit.id(), List.of());
        if (!fails) exits.add(exit.id());
    }

    private void addPort(Connection leaving) {
        var port = new Port(
                header(portId(step.id(), leaving), String.join(", ", leaving.routes())),
                Port.Direction.OUTPUT,
                Options.DEFAULTS);
        elements.add(port);
        connect(step.id(), port.id(), leaving.routes());
        if (takesOutput(leaving))
            exits.forEach(exit -> connect(exit, port.id(), List.of(ExecuteStateless.OUTPUT.name())));
    }

    private static boolean takesOutput(Connection leaving) {
        return leaving.routes().contains(ExecuteStateless.OUTPUT.name());
    }

    private Group scheduled(Group group) {
        Set<String> fed =
                group.all(Connection.class).stream().map(link -> link.to().id()).collect(Collectors.toSet());
        var changed = new ArrayList<Element>();
        for (Element element : group.elements()) {
            if (element instanceof ProcessorSpec source && !fed.contains(source.id())) {
                for (Option<?> option : SCHEDULE)
                    source = source.with(option, step.options().text(option));
                changed.add(source);
            } else {
                changed.add(element instanceof Group child ? scheduled(child) : element);
            }
        }
        return group.withElements(changed);
    }

    private ProcessorSpec helper(String role, String name, Class<? extends Processor> type) {
        return (ProcessorSpec)
                ProcessorSpec.of(role, type.getName()).with(header(Graft.prefix(step.id()) + role, name));
    }

    private void connect(String from, String to, List<String> routes) {
        Connection link = Connection.of(from, to).taking(routes);
        elements.add(link.with(nameless(Graft.prefix(step.id()) + link.id())));
    }

    /** Messages about the parts point to the step, which is all that its user sees. */
    private Header header(String id, String part) {
        return nameless(id).withName(step.name() + " / " + part);
    }

    private Header nameless(String id) {
        return step.header().withId(id).withName("");
    }
}
