package dev.millrace.testkit.cases;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.flow.text.Hints;
import dev.millrace.flow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A FlowFile that a case sends. */
record Input(Content content, Map<String, String> attributes) {
    private static final List<String> CONTENTS = List.of("text", "file", "records");
    private static final List<String> KEYS = List.of("text", "file", "records", "attributes");

    static Input read(Yaml node, TestCase test) {
        if (!node.isMap()) return new Input(Content.of(node.text("")), Map.of());
        Yaml given = contentOf(node.allow(KEYS), CONTENTS).orElse(node.get("text"));
        var attributes = new LinkedHashMap<String, String>();
        Content content = switch (given.key()) {
            case "file" -> {
                attributes.put(
                        FlowFile.FILENAME, String.valueOf(test.resolve(given).getFileName()));
                yield Content.of(test.read(given));
            }
            case "records" ->
                Content.of(JsonValues.records(given).stream()
                        .map(JsonValues::print)
                        .collect(Collectors.joining("\n")));
            default -> Content.of(given.text(""));
        };
        attributes.putAll(node.get("attributes").texts());
        return new Input(content, attributes);
    }

    /** The one of these keys that the node has. */
    static Optional<Yaml> contentOf(Yaml node, List<String> keys) {
        List<String> given = keys.stream().filter(node::has).toList();
        if (given.size() > 1)
            throw node.unreadable("the content is given as " + Hints.quoted(given) + ". Keep one of them.");
        return given.stream().findFirst().map(node::get);
    }
}
