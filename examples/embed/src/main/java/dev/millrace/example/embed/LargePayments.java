package dev.millrace.example.embed;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.PortInput;
import dev.millrace.engine.PortOutput;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs a flow inside a program: sends it payments, and hears of those that it picks out. */
public final class LargePayments implements AutoCloseable {
    private final PortInput payments = new PortInput();
    private final Engine engine;

    public LargePayments(Path flowFile, Path dataFolder, Consumer<String> onLarge) throws IOException {
        Flow flow = FlowReader.read(flowFile).withParameters(Map.of("limit", "1000"));
        Catalog components = Catalog.load(getClass().getClassLoader());
        Plan plan = new Planner(components, Clock.systemUTC()).plan(flow);
        var large = new PortOutput(file -> onLarge.accept(file.content().bytes().text()));
        var options = EngineOptions.of(dataFolder, System.err::println)
                .withPorts(Map.of("payments", payments), Map.of("large", large));
        engine = new Engine(plan, options);
        engine.start();
    }

    /** Returns once the payment is safe: dealt with, or waiting on disk. */
    public void submit(String json) {
        FlowFile payment = FlowFile.create(Content.of(json), System.currentTimeMillis());
        payments.send(List.of(payment)).join();
    }

    @Override
    public void close() throws IOException {
        engine.close();
    }

    public static void main(String[] args) throws IOException {
        Consumer<String> print = System.out::println;
        try (var flow = new LargePayments(Path.of("flow.yaml"), Path.of(".millrace"), print)) {
            flow.submit("{\"id\":1,\"amount\":20}");
            flow.submit("{\"id\":2,\"amount\":4500}");
        }
    }
}
