package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Values;
import dev.millrace.expression.Environment;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.expression.path.RecordPaths;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.ServiceSpec;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "eval",
        description = "Evaluates Expression Language, or a RecordPath over each record of a file.",
        customSynopsis = {
            "millrace eval 'EXPRESSION' [name=value...]",
            "       millrace eval 'RECORDPATH' FILE [--format=FORMAT] [Property=value...]"
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Done", "1:It failed on the data", "2:The expression or the command is invalid"})
final class EvalCommand implements Callable<Integer> {
    private static final int RECORDS_PER_FLUSH = 4096;

    enum Format {
        JSON("JsonTreeReader", "json", "jsonl", "ndjson"),
        CSV("CSVReader", "csv"),
        AVRO("AvroReader", "avro");

        private final String reader;
        private final List<String> extensions;

        Format(String reader, String... extensions) {
            this.reader = reader;
            this.extensions = List.of(extensions);
        }

        static Format of(Path file) {
            String name = file.toString().toLowerCase(Locale.ROOT);
            return Stream.of(values())
                    .filter(format -> format.extensions.contains(name.substring(name.lastIndexOf('.') + 1)))
                    .findFirst()
                    .orElseThrow(() -> new Refusal(
                            "The name " + file + " does not say what the file holds. Add --format json, csv or avro."));
        }
    }

    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "EXPRESSION",
            description = "In single quotes, so that the shell leaves it alone.")
    String text = "";

    @Parameters(
            index = "1..*",
            paramLabel = "name=value",
            description = "An attribute, which is a parameter too; after a FILE, a property of its reader.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "json, csv or avro (default: by the file's extension).")
    @Nullable
    Format format;

    @Override
    public Integer call() throws IOException {
        var command = requireNonNull(spec);
        PrintWriter out = command.commandLine().getOut();
        boolean overFile =
                !arguments.isEmpty() && !text.contains("${") && FlowArguments.namesFile(arguments.getFirst());
        Map<String, String> values = FlowArguments.values(arguments.subList(overFile ? 1 : 0, arguments.size()));
        try {
            if (overFile) select(Path.of(arguments.getFirst()), values, Millrace.catalog(command), out);
            else out.println(evaluate(values));
            return 0;
        } catch (BadDataException e) {
            out.flush();
            Terminal.of(command.commandLine()).warn((overFile ? arguments.getFirst() + ": " : "") + e.getMessage());
            return 1;
        }
    }

    private String evaluate(Map<String, String> values) {
        if (!text.contains("${") && !text.contains("#{")) {
            throw new Refusal(
                    "There is no ${...} to evaluate. Put an expression in single quotes, or give a RecordPath a FILE.");
        }
        Environment environment = Environment.system()
                .withParameters(name -> Optional.ofNullable(values.get(name))
                        .orElseThrow(() ->
                                new Refusal("The parameter \"" + name + "\" has no value. Add \"" + name + "=...\".")));
        FlowFile file =
                FlowFile.create(Bytes.EMPTY, environment.clock().millis()).with(values);
        return compiled(() -> ExpressionLanguage.compile(text, environment)).evaluate(file);
    }

    private void select(Path file, Map<String, String> properties, Catalog catalog, PrintWriter out)
            throws IOException {
        RecordPath path = compiled(() -> RecordPaths.compile(text));
        if (!Files.isRegularFile(file))
            throw new Refusal(file + " is not a file. Name one that holds JSON, CSV or Avro.");
        var settings = ServiceSpec.of("reader", (format == null ? Format.of(file) : format).reader);
        for (var property : properties.entrySet()) settings = settings.with(property.getKey(), property.getValue());
        FlowFile input = FlowFile.create(new FileContent(file, 0, Files.size(file)), 0);
        try (var reader = (RecordReader) FlowArguments.planner(catalog).service(settings);
                RecordStream records = reader.read(input)) {
            long number = 0;
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                for (Object value : valuesOf(path, record, ++number)) out.print(line(value));
                // This flushes, and notices that "head" has had enough.
                if (number % RECORDS_PER_FLUSH == 0 && out.checkError()) return;
            }
        }
        out.flush();
    }

    private static List<@Nullable Object> valuesOf(RecordPath path, DataRecord record, long number) {
        try {
            return path.values(record);
        } catch (BadDataException e) {
            throw new BadDataException("record " + Table.number(number) + ": " + e.getMessage(), e);
        }
    }

    private static String line(@Nullable Object value) {
        return (value == null
                        ? "null"
                        : Terminal.plain(Values.text(value).replace("\r", "\\r").replace("\n", "\\n"))) + "\n";
    }

    private static <T> T compiled(Supplier<T> compiler) {
        try {
            return compiler.get();
        } catch (SyntaxException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }
}
