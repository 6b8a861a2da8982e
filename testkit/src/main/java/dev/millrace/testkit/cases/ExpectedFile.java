package dev.millrace.testkit.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.yaml.Yaml;
import dev.millrace.testkit.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * What a case expects of one FlowFile.
 *
 * @param content gives the differences from the expected content
 */
record ExpectedFile(
        Location location,
        Function<byte[], List<String>> content,
        Map<String, String> attributes,
        List<String> absent) {
    private static final List<String> CONTENTS = List.of("text", "file", "records", "records file");

    static final List<String> KEYS =
            Stream.concat(CONTENTS.stream(), Stream.of("attributes", "absent")).toList();

    static ExpectedFile read(Yaml node, TestCase test) {
        if (!node.isMap())
            return new ExpectedFile(node.location(), exactly(node.text("").getBytes(UTF_8)), Map.of(), List.of());
        Function<byte[], List<String>> content = Input.contentOf(node.allow(KEYS), CONTENTS)
                .map(given -> content(given, test))
                .orElse(found -> List.of());
        return new ExpectedFile(
                node.location(),
                content,
                node.get("attributes").texts(),
                node.get("absent").names());
    }

    List<String> differences(FlowFile file) {
        var differences = new ArrayList<>(content.apply(Samples.bytes(file).toArray()));
        attributes.forEach((name, expected) -> compare(name, expected, file, differences));
        absent.forEach(name -> compare(name, null, file, differences));
        return differences;
    }

    private static void compare(String name, @Nullable String expected, FlowFile file, List<String> differences) {
        String found = file.attribute(name);
        if (!Objects.equals(expected, found))
            differences.add(Differences.of("attribute " + name, show(expected), show(found)));
    }

    private static String show(@Nullable String attribute) {
        return attribute == null ? Differences.NOTHING : JsonValues.print(attribute);
    }

    private static Function<byte[], List<String>> content(Yaml given, TestCase test) {
        return switch (given.key()) {
            case "text" -> exactly(given.text("").getBytes(UTF_8));
            case "file" -> exactly(test.read(given));
            case "records" -> byValue(JsonValues.records(given));
            default -> {
                try {
                    yield byValue(JsonValues.records(test.read(given)));
                } catch (JacksonException e) {
                    throw given.unreadable(test.resolve(given) + " is not JSON: " + e.getOriginalMessage());
                }
            }
        };
    }

    private static Function<byte[], List<String>> exactly(byte[] expected) {
        return found -> Differences.inBytes(expected, found);
    }

    private static Function<byte[], List<String>> byValue(List<?> expected) {
        return found -> {
            try {
                return Differences.inRecords(expected, JsonValues.records(found));
            } catch (JacksonException e) {
                return List.of("expected records, but the content is not JSON: " + Differences.excerpt(found));
            }
        };
    }
}
