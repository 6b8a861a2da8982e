package dev.millrace.cli;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.text.Hints;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Sends files to an input port, each as a batch of its own. The files are left as they are. */
final class PortFeed implements Source<PortFeed.Input> {
    static final String ATTRIBUTES = ".attributes.json";

    private final Deque<Input> inputs = new ArrayDeque<>();

    record Input(Path file, Map<String, String> attributes) {}

    /** The feeds that {@code PORT=PATH} options ask for, by port. */
    static Map<String, Source<?>> of(Plan plan, List<String> options) throws IOException {
        var feeds = new HashMap<String, PortFeed>();
        for (String option : options) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2) throw new Refusal("--in " + option + " has no \"=\". Write --in PORT=PATH.");
            List<String> ports = plan.rootPorts(NodePlan.Kind.INPUT_PORT);
            if (!ports.contains(parts[0])) {
                throw new Refusal(
                        "The flow has no input port \"" + parts[0] + "\". " + Hints.nearestOrAll(parts[0], ports));
            }
            feeds.computeIfAbsent(parts[0], port -> new PortFeed()).add(Path.of(parts[1]));
        }
        return Map.copyOf(feeds);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(EngineOptions.PORT);
    }

    @Override
    public @Nullable Input poll(Output out) throws IOException {
        Input input = inputs.peek();
        if (input == null) return null;
        ContentWriter content = out.newContent(Files.size(input.file()));
        try (InputStream in = Files.newInputStream(input.file())) {
            content.readFrom(in);
        }
        FlowFile file = out.create(content.finish())
                .with(FlowFile.FILENAME, String.valueOf(input.file().getFileName()))
                .with(input.attributes());
        out.received(file, input.file().toUri().toString());
        out.send(EngineOptions.PORT, file);
        return inputs.remove();
    }

    /** The first is the one that failed. It goes last, so that the others get their turn. */
    @Override
    public void rewind(List<Input> polls, Throwable cause) {
        polls.subList(1, polls.size()).reversed().forEach(inputs::addFirst);
        inputs.addLast(polls.getFirst());
    }

    @Override
    public boolean isDry() {
        return inputs.isEmpty();
    }

    private void add(Path path) throws IOException {
        if (!Files.exists(path)) throw new Refusal("--in names " + path + ", which does not exist.");
        try (Stream<Path> found = Files.isDirectory(path) ? Files.list(path) : Stream.of(path)) {
            found.filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(ATTRIBUTES))
                    .sorted()
                    .forEach(file -> inputs.add(new Input(file, attributes(Path.of(file + ATTRIBUTES)))));
        }
    }

    private static Map<String, String> attributes(Path file) {
        try {
            if (!Files.exists(file)) return Map.of();
            return Objects.requireNonNullElse(JsonMapper.shared().readValue(file, new TypeReference<>() {}), Map.of());
        } catch (JacksonException e) {
            throw new Refusal(file + ", line " + e.getLocation().getLineNr()
                    + ", is not a JSON object of attribute names" + " and texts: " + e.getOriginalMessage());
        }
    }
}
