package dev.millrace.cli;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A seeded tree of real components, with input for it. Each output port has one path to it, and so one order. */
final class RandomFlow {
    private static final String NARROW = schema("");
    private static final String WIDE = schema(", {'name': 'label', 'type': ['null', 'string']}");
    private static final List<String> AMOUNTS = List.of("1.230", "7654321.19", "5", "-0.5", "1e3", "null");
    private static final List<String> NOTES =
            List.of("plain", "00123", "naïve 漢字", "a,b", "q\\\"uote", "\\u00e9\\n", "", " x ", "true");

    private final Random random;
    private final List<Element> elements = new ArrayList<>();
    private final List<String> ports = new ArrayList<>();
    private final List<String> mergedPorts = new ArrayList<>();
    private final List<List<FlowFile>> batches = new ArrayList<>();
    private final List<String> story = new ArrayList<>();
    private final Path table;

    private enum Format {
        JSON_LINES,
        JSON_ARRAY,
        CSV,
        AVRO
    }

    /** Where the next step is connected. */
    private record End(String id, String[] routes, Format format) {}

    RandomFlow(long seed, Path folder) throws IOException {
        random = new Random(seed * 7919);
        table = Files.writeString(folder.resolve("kinds.csv"), "kind,label\na,Alpha\nb,\"Bê, ta\"\n");
        elements.add(Port.input("in"));
        grow(new End("in", new String[0], Format.JSON_LINES), 2 + random.nextInt(5));
        for (int batch = 0; batch < 4; batch++)
            batches.add(
                    Stream.generate(this::input).limit(1 + random.nextInt(3)).toList());
    }

    Group group() {
        Group root = Group.of("Random", elements.toArray(Element[]::new));
        return story.size() % 5 == 0 ? root.stateless() : root;
    }

    List<List<FlowFile>> batches() {
        return batches;
    }

    List<String> ports() {
        return ports;
    }

    List<String> mergedPorts() {
        return mergedPorts;
    }

    @Override
    public String toString() {
        return String.join("\n", story);
    }

    private void grow(End end, int depth) {
        if (depth == 0) {
            if (end.format() == Format.JSON_LINES && random.nextBoolean()) splitAndMerge(end);
            else exit(end, ports);
            return;
        }
        if (random.nextInt(6) == 0) grow(end, depth / 2);
        grow(
                switch (random.nextInt(9)) {
                    case 0, 1 -> records(end, "ConvertRecord", "success");
                    case 2, 3 ->
                        records(
                                end,
                                "PartitionRecord",
                                "success",
                                "kind",
                                pick("/kind", "/amount", "count(/note[isEmpty(.)])"));
                    case 4 ->
                        records(
                                end,
                                "QueryRecord",
                                "rows",
                                "rows",
                                pick(
                                        "SELECT * FROM FLOWFILE WHERE kind <> 'c'",
                                        "SELECT id, kind, amount, note FROM FLOWFILE WHERE id > 2"));
                    case 5, 6 ->
                        records(
                                end,
                                "LookupRecord",
                                "success",
                                "Lookup Service",
                                service(
                                        "CSVRecordLookupService",
                                        "CSV File",
                                        table.toString(),
                                        "Lookup Key Column",
                                        "kind"),
                                "key",
                                "/kind",
                                "Result RecordPath",
                                "/",
                                "Record Result Contents",
                                "record-fields");
                    case 7 -> {
                        End routed = step(
                                end, "RouteOnAttribute", "odd", end.format(), "odd", "${fileSize:mod(2):equals(1)}");
                        exit(new End(routed.id(), new String[] {"unmatched"}, end.format()), ports);
                        yield step(routed, "UpdateAttribute", "success", end.format(), "size", "${fileSize}");
                    }
                    default -> {
                        End packed =
                                step(end, "CompressContent", "success", end.format(), "Compression Format", "gzip");
                        yield step(packed, "CompressContent", "success", end.format(), "Mode", "decompress");
                    }
                },
                depth - 1);
    }

    private void splitAndMerge(End end) {
        End lines = step(end, "SplitText", "splits", end.format(), "Line Split Count", "1");
        End read = step(
                lines,
                "EvaluateJsonPath",
                "matched",
                end.format(),
                "Destination",
                "flowfile-attribute",
                "kind",
                "$.kind");
        exit(read, ports);
        exit(
                step(
                        read,
                        "MergeContent",
                        "merged",
                        end.format(),
                        "Correlation Attribute Name",
                        "kind",
                        "Minimum Number of Entries",
                        pick("1", "4"),
                        "Maximum Number of Entries",
                        "6",
                        "Delimiter Strategy",
                        "Text",
                        "Demarcator",
                        "\n"),
                mergedPorts);
    }

    private End records(End end, String type, String route, String... properties) {
        Format format = random.nextBoolean() ? Format.JSON_LINES : Format.values()[random.nextInt(4)];
        var all = new ArrayList<>(List.of(properties));
        all.addAll(List.of("Record Reader", reader(end.format()), "Record Writer", writer(format)));
        End next = step(end, type, route, format, all.toArray(String[]::new));
        exit(new End(next.id(), new String[] {"failure"}, format), ports);
        return next;
    }

    private String reader(Format format) {
        return switch (format) {
            case AVRO -> service("AvroReader");
            case CSV -> service("CSVReader", with(someSchema(), "Treat First Line as Header", "true"));
            default -> service("JsonTreeReader", someSchema());
        };
    }

    private String writer(Format format) {
        return switch (format) {
            case AVRO -> service("AvroRecordSetWriter", someSchema());
            case CSV -> service("CSVRecordSetWriter", someSchema());
            case JSON_ARRAY ->
                service("JsonRecordSetWriter", with(someSchema(), "Pretty Print JSON", pick("true", "false")));
            case JSON_LINES ->
                service(
                        "JsonRecordSetWriter",
                        with(
                                someSchema(),
                                "Output Grouping",
                                "output-oneline",
                                "Suppress Null Values",
                                pick("never-suppress", "always-suppress", "suppress-missing")));
        };
    }

    private String[] someSchema() {
        return random.nextBoolean()
                ? new String[0]
                : new String[] {
                    "Schema Access Strategy", "schema-text-property", "Schema Text", pick(NARROW, WIDE, WIDE)
                };
    }

    private End step(End from, String type, String route, Format format, String... properties) {
        ProcessorSpec step = ProcessorSpec.of(type + elements.size(), type)
                .with(Option.CONCURRENT_TASKS, pick("1", "2"))
                .terminating("original", "failure", "unmatched");
        for (int i = 0; i < properties.length; i += 2) step = step.with(properties[i], properties[i + 1]);
        story.add(from.id() + " -> " + step.id() + List.of(properties));
        elements.addAll(List.of(step, Connection.of(from.id(), step.id(), from.routes())));
        return new End(step.id(), new String[] {route}, format);
    }

    private String service(String type, String... properties) {
        ServiceSpec service = ServiceSpec.of(type + elements.size(), type);
        for (int i = 0; i < properties.length; i += 2) service = service.with(properties[i], properties[i + 1]);
        story.add(service.id()
                + List.of(properties).toString().replace(NARROW, "narrow").replace(WIDE, "wide"));
        elements.add(service);
        return service.id();
    }

    private void exit(End from, List<String> kind) {
        String port = "out" + elements.size() + " from " + from.id();
        elements.addAll(List.of(Port.output(port), Connection.of(from.id(), port, from.routes())));
        kind.add(port);
    }

    private FlowFile input() {
        var text = new StringBuilder();
        for (int count = random.nextInt(8); count > 0; count--) {
            var fields = new ArrayList<>(List.of(
                    "\"id\":" + pick("1", "2", "3", "4", "1780000000000000001"),
                    "\"kind\": \"" + pick("a", "b", "c") + "\"",
                    "\"amount\":" + AMOUNTS.get(random.nextInt(AMOUNTS.size()))));
            if (random.nextInt(4) > 0) fields.add("\"note\":\"" + NOTES.get(random.nextInt(NOTES.size())) + "\"");
            if (random.nextInt(12) == 0) fields.add("\"extra\":" + pick("[]", "[1, 2]", "{\"deep\":true}", "7"));
            if (random.nextInt(5) == 0) Collections.shuffle(fields, random);
            text.append('{')
                    .append(String.join(",", fields))
                    .append(random.nextInt(60) == 0 ? "" : "}")
                    .append('\n');
        }
        return Samples.textFile(text.toString(), "filename", "input" + random.nextInt(1000));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String[] with(String[] properties, String... more) {
        return Stream.concat(Stream.of(properties), Stream.of(more)).toArray(String[]::new);
    }

    private static String schema(String moreFields) {
        return ("{'type': 'record', 'name': 'row', 'fields': [{'name': 'id', 'type': 'long'}, {'name': 'kind', 'type': 'string'},"
                        + " {'name': 'amount', 'type': ['null', 'double']}, {'name': 'note', 'type': ['null', 'string']}"
                        + moreFields + "]}")
                .replace('\'', '"');
    }
}
