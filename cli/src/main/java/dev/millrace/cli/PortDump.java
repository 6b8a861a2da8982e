package dev.millrace.cli;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import dev.millrace.engine.run.Causes;
import dev.millrace.engine.store.DataFolder;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Writes what reaches an output port to numbered files, after any that are there. */
final class PortDump implements Sink<FlowFile> {
    private final Path folder;
    private long lastNumber;

    private PortDump(Path folder) {
        this.folder = folder;
    }

    static Map<String, Sink<?>> of(Plan plan, Path root) {
        var dumps = new HashMap<String, Sink<?>>();
        for (String port : plan.rootPorts(NodePlan.Kind.OUTPUT_PORT)) {
            dumps.put(port, new PortDump(root.resolve(port.replaceAll("/|^\\.|^$", "_"))));
        }
        return dumps;
    }

    @Override
    public void start(Context context) throws IOException {
        if (!Files.isDirectory(folder)) return;
        try (Stream<Path> files = Files.list(folder)) {
            lastNumber = files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.matches("\\d{6,18}"))
                    .mapToLong(Long::parseLong)
                    .max()
                    .orElse(0);
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of();
    }

    @Override
    public FlowFile prepare(FlowFile file) {
        return file;
    }

    @Override
    public void write(List<FlowFile> batch, Output out) {
        try {
            Files.createDirectories(folder);
            var written = new ArrayList<>(List.of(folder, folder.resolve("..")));
            long number = lastNumber;
            for (FlowFile file : batch) {
                Path content = folder.resolve("%06d".formatted(++number));
                try (OutputStream target = Files.newOutputStream(content)) {
                    file.content().writeTo(target);
                }
                var attributes = new TreeMap<>(file.attributes());
                byte[] json =
                        JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(attributes);
                written.addAll(List.of(content, Files.write(Path.of(content + PortFeed.ATTRIBUTES), json)));
                out.delivered(file, content.toUri().toString());
                out.drop(file);
            }
            for (Path path : written) DataFolder.sync(path);
            lastNumber = number;
        } catch (IOException e) {
            throw new OutageException("The dump cannot be written to " + folder + ": " + Causes.describe(e), e);
        }
    }
}
