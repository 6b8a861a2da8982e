package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.nifi.NifiWriter;
import dev.millrace.flow.nifi.Placeholders;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.yaml.YamlWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "convert", description = "Converts a flow to YAML, or to a flow definition that NiFi 2 loads.")
final class ConvertCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(paramLabel = "IN", description = "A flow in YAML, or one from NiFi.")
    Path in = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "A file that ends in .yaml, .yml or .json. Without one, YAML is printed.")
    @Nullable
    Path out;

    private record Result(String text, List<String> notes) {}

    @Override
    public Integer call() throws IOException {
        Path target = out;
        boolean forNifi = target != null && isForNifi(target);
        Flow flow = FlowReader.read(in);
        Catalog catalog = Millrace.catalog(requireNonNull(spec));
        Result result = forNifi ? definition(flow, catalog) : yaml(flow, catalog);

        var command = requireNonNull(spec).commandLine();
        if (target == null) command.getOut().append(result.text()).flush();
        else replace(target, result.text());
        for (String note : result.notes()) command.getErr().println(Terminal.plain(note));
        return 0;
    }

    private static boolean isForNifi(Path target) {
        String name = target.toString().toLowerCase(Locale.ROOT);
        if (!Stream.of(".yaml", ".yml", ".json").anyMatch(name::endsWith))
            throw new Refusal("The name " + target
                    + " does not say which format to write. End it in .yaml, or in .json for NiFi.");
        if (Files.isDirectory(target)) throw new Refusal(target + " is a folder. Name a file.");
        return name.endsWith(".json");
    }

    private static Result definition(Flow flow, Catalog catalog) {
        NifiWriter.Written written = new NifiWriter(catalog).write(flow);
        Stream<Problem> notes =
                Stream.concat(Placeholders.in(flow, catalog).notes().stream(), written.notes().stream());
        return new Result(written.text(), notes.map(Problem::toString).toList());
    }

    private static Result yaml(Flow flow, Catalog catalog) {
        Placeholders placeholders = Placeholders.in(flow, catalog);
        YamlWriter.Written written = new YamlWriter(catalog).write(placeholders.marked());
        Stream<String> notes =
                Stream.concat(placeholders.notes().stream().map(Problem::toString), written.notes().stream());
        return new Result(written.text(), notes.toList());
    }

    /** Whatever happens, the file has either all of its old content or all of the new. */
    private static void replace(Path target, String text) throws IOException {
        boolean exists = Files.exists(target);
        Path file = exists ? target.toRealPath() : target.toAbsolutePath();
        Files.createDirectories(requireNonNull(file.getParent()));
        Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            // A copy has the permissions of the original.
            if (exists) Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            Files.write(
                    draft,
                    text.getBytes(UTF_8),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
