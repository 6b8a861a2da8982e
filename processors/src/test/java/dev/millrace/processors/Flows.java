package dev.millrace.processors;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Builds small flows around steps, and moves their time. */
public final class Flows {
    private Flows() {}

    /** Fails its first call, which rolls a stateless group back. */
    public static final class Flaky implements Processor {
        private boolean hasFailed;

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public synchronized void process(List<FlowFile> batch, Output out) {
            boolean first = !hasFailed;
            hasFailed = true;
            if (first) throw new OutageException("Not yet");
            batch.forEach(file -> out.send(Route.SUCCESS, file));
        }
    }

    /** A step that is named after its type, with these properties: name, value, name, value. */
    public static ProcessorSpec step(String type, String... properties) {
        ProcessorSpec step = ProcessorSpec.of(type, type).with(ProcessorSpec.YIELD, "10 millis");
        for (int i = 0; i < properties.length; i += 2) step = step.with(properties[i], properties[i + 1]);
        return step;
    }

    /** The group with an output port for each of the step's routes, named after it. */
    public static Group exits(Group group, String step, String... routes) {
        for (String route : routes) group = group.with(Port.output(route), Connection.of(step, route, route));
        return group;
    }

    /** The port "in", the step, and a port for each route. */
    public static Group fed(ProcessorSpec step, String... routes) {
        return exits(Group.of("Test", Port.input("in"), step, Connection.of("in", step.id())), step.id(), routes);
    }

    /** Makes the group stateless, with a {@link Flaky} between the step's route and the port "out". */
    public static TestFlow rollingBackOnce(Group group, String step, String route) {
        return TestFlow.of(group.with(
                                step("Flaky"),
                                Port.output("out"),
                                Connection.of(step, "Flaky", route),
                                Connection.of("Flaky", "out", "success"))
                        .stateless())
                .withComponents(Flaky.class);
    }

    /** Lets time pass until the port has had so many FlowFiles. */
    public static void advanceUntil(TestFlow flow, TestClock clock, Duration stride, String port, int count) {
        flow.await(port + " has " + count, () -> {
            if (flow.at(port).size() >= count) return true;
            clock.advance(stride);
            flow.engine().clockChanged();
            return false;
        });
    }
}
