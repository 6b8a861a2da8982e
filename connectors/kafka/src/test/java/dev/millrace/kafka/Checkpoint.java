package dev.millrace.kafka;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Property;
import dev.millrace.flow.model.ProcessorSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A step that asks the test about each FlowFile: it can hold the flow up, or fail the FlowFile. */
public final class Checkpoint implements Processor {
    private static final Map<String, Predicate<String>> RULES = new ConcurrentHashMap<>();

    public record Settings(@Property("Rule") String rule) {}

    private final Predicate<String> passes;

    public Checkpoint(Settings settings) {
        passes = RULES.get(settings.rule());
    }

    static ProcessorSpec passing(Predicate<String> content) {
        String name = UUID.randomUUID().toString();
        RULES.put(name, content);
        return ProcessorSpec.of("Check", "Checkpoint").with("Rule", name);
    }

    /** Holds the flow up at the first FlowFile, until the test lets it go. */
    static ProcessorSpec holding(CompletableFuture<Void> reached, CompletableFuture<Void> released) {
        return passing(content -> {
            reached.complete(null);
            released.join();
            return true;
        });
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            if (passes.test(file.content().bytes().text())) out.send(Route.SUCCESS, file);
            else out.fail(file, "it did not pass the check.");
        }
    }
}
