package dev.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.InvalidFlowException;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tests one step as a user would set it up: in a flow, on the real engine, with every route watched. */
public final class ProcessorAssert {
    private static final String STEP = "Step";
    private static final String INPUT = "(input)";

    private final List<Class<?>> classes = new ArrayList<>();
    private final List<ServiceSpec> services = new ArrayList<>();
    private final List<FlowFile> inputs = new ArrayList<>();
    private ProcessorSpec step;
    private Clock clock = Clock.system(ZoneId.systemDefault());
    private UnaryOperator<EngineOptions> options = UnaryOperator.identity();
    private boolean isFed;
    private boolean firesOnce;

    /** FlowFiles that are expected on a route, in order. */
    public record Expected(String route, List<FlowFile> files) {}

    private ProcessorAssert(Class<? extends Step> type) {
        classes.add(type);
        step = ProcessorSpec.of(STEP, type.getSimpleName());
        isFed = !Source.class.isAssignableFrom(type);
    }

    public static ProcessorAssert assertThatProcessor(Class<? extends Step> type) {
        return new ProcessorAssert(type);
    }

    public static Expected to(String route, FlowFile... files) {
        return new Expected(route, List.of(files));
    }

    /** An empty FlowFile with these attributes; {@link Samples} has more. */
    public static FlowFile flowFile(String... attributes) {
        return Samples.flowFile(attributes);
    }

    public ProcessorAssert with(String property, @Nullable String value) {
        step = step.with(property, value);
        return this;
    }

    /** Sets a property to a new service with these properties. The service's name is the property's. */
    public ProcessorAssert withService(String property, Class<? extends Service> type, String... properties) {
        return withNamedService(property, type, properties).with(property, property);
    }

    /** Adds a service that another service's property can name. */
    public ProcessorAssert withNamedService(String name, Class<? extends Service> type, String... properties) {
        ServiceSpec service = ServiceSpec.of(name, type.getSimpleName());
        for (var property : Samples.pairs(properties).entrySet()) {
            service = service.with(property.getKey(), property.getValue());
        }
        classes.add(type);
        services.removeIf(earlier -> earlier.name().equals(name));
        services.add(service);
        return this;
    }

    public ProcessorAssert withAnnotationData(String data) {
        step = step.with(step.configuration().withAnnotationData(data));
        return this;
    }

    public ProcessorAssert withClock(Clock other) {
        clock = other;
        return this;
    }

    /** A small budget makes content spill to disk, and so shows whether the step streams. */
    public ProcessorAssert withMemoryBudget(long bytes) {
        options = before -> before.withMemoryBudget(bytes);
        return this;
    }

    /** Polls a source once, and not until it is dry. */
    public ProcessorAssert polledOnce() {
        firesOnce = true;
        return this;
    }

    /** The input, which arrives as one batch. */
    public ProcessorAssert given(FlowFile... files) {
        inputs.addAll(List.of(files));
        isFed = true;
        return this;
    }

    public void isRefused(String... partsOfTheMessage) {
        assertThatThrownBy(this::run)
                .isInstanceOf(InvalidFlowException.class)
                .hasMessageContainingAll(partsOfTheMessage);
    }

    /**
     * Checks every route: content and all attributes, but for {@code uuid} and a {@code filename} made from it. A step
     * with no outside effect is also run on single FlowFiles, and on a queue that has been through a restart.
     */
    public void sendsExactly(Expected... expected) {
        compare(run(), "", expected);
        if (!isFed || hasEffect()) return;
        compare(run(Set.of(EngineOptions.TestSwitch.SINGLE_BATCHES), false), ", one at a time", expected);
        compare(run(Set.of(EngineOptions.TestSwitch.UNOPTIMIZED), true), ", after a restart", expected);
    }

    public Outcome run() {
        return run(Set.of(), false);
    }

    private Outcome run(Set<EngineOptions.TestSwitch> switches, boolean restart) {
        try (TestFlow flow = TestFlow.of(wired())
                .withComponents(classes.toArray(Class<?>[]::new))
                .withOptions(before -> options.apply(before).withClock(clock).withSwitches(switches))) {
            if (isFed) flow.feed(INPUT, inputs);
            if (restart) flow.start(STEP).awaitIdle(Duration.ZERO);
            if (firesOnce) flow.start(STEP).engine().runOnce(STEP);
            else flow.start();
            List<String> stuck = flow.awaitIdle(Duration.ofMillis(200));
            var sent = new TreeMap<String, List<FlowFile>>();
            routes().forEach(route -> sent.put(route.name(), flow.at(port(route))));
            Engine engine = flow.engine();
            return new Outcome(
                    sent, flow.bulletins(), flow.logs(), engine.status().counters(), engine.state(STEP), stuck);
        }
    }

    private Group unwired() {
        Group group = Group.of("Test", step).with(services.toArray(ServiceSpec[]::new));
        return isFed ? group.with(Port.input(INPUT), Connection.of(INPUT, STEP)) : group;
    }

    private Group wired() {
        Group group = unwired();
        for (Route route : routes()) {
            group = group.with(Port.output(port(route)), Connection.of(STEP, port(route), route.name()));
        }
        return group;
    }

    private Set<Route> routes() {
        return constructed().map(Step::routes).orElse(Set.of());
    }

    private boolean hasEffect() {
        Step made = constructed().orElseThrow();
        return made instanceof Sink || (made instanceof Processor processor && processor.purity() == Purity.EFFECT);
    }

    private Optional<Step> constructed() {
        Catalog catalog =
                Catalog.load(Thread.currentThread().getContextClassLoader()).with(classes.toArray(Class<?>[]::new));
        return Optional.ofNullable(
                new Planner(catalog, clock).review(Flow.of(unwired())).steps().get(STEP));
    }

    private static String port(Route route) {
        return "(" + route.name() + " route)";
    }

    private static void compare(Outcome outcome, String condition, Expected... expected) {
        assertThat(outcome.stuck()).as("stuck data%s", condition).isEmpty();
        var wanted = new TreeMap<String, List<FlowFile>>();
        outcome.sent().keySet().forEach(route -> wanted.put(route, new ArrayList<>()));
        for (Expected each : expected)
            wanted.computeIfAbsent(each.route(), route -> new ArrayList<>()).addAll(each.files());
        wanted.forEach((route, files) -> assertThat(outcome.at(route).stream().map(ProcessorAssert::describe))
                .as("\"%s\"%s, with the bulletins %s", route, condition, outcome.bulletins())
                .containsExactlyElementsOf(
                        files.stream().map(ProcessorAssert::describe).toList()));
    }

    private static String describe(FlowFile file) {
        var attributes = new TreeMap<>(file.layers().toMap());
        attributes.computeIfPresent(
                FlowFile.FILENAME, (name, value) -> value.matches("\\p{XDigit}{8}-[-\\p{XDigit}]{27}") ? null : value);
        byte[] content = Samples.bytes(file).toArray();
        // The hash tells apart bytes that are not text.
        return attributes + " " + new String(content, UTF_8) + " #" + Arrays.hashCode(content);
    }
}
