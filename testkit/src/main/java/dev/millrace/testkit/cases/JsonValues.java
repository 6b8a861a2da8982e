package dev.millrace.testkit.cases;

import dev.millrace.flow.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Records as plain maps, lists, texts, flags and numbers. No number passes through floating point. */
final class JsonValues {
    private static final Pattern SCALAR =
            Pattern.compile("true|false|-?(0|[1-9]\\d{0,400})(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private JsonValues() {}

    /** What JSON would not take as a number, such as {@code 007}, stays text. */
    static @Nullable Object of(Yaml node) {
        if (node.isList()) return node.items().stream().map(JsonValues::of).toList();
        if (node.isMap()) {
            var fields = new LinkedHashMap<String, @Nullable Object>();
            for (Yaml field : node.fields().values()) fields.put(field.key(), of(field));
            return fields;
        }
        if (node.isEmpty() || node.isNullWord()) return null;
        String text = node.requiredText();
        return node.isPlain() && SCALAR.matcher(text).matches() ? JSON.readValue(text, Object.class) : text;
    }

    static List<?> records(Yaml node) {
        return node.items().stream().map(JsonValues::of).toList();
    }

    /**
     * The values of an array, or those that follow each other.
     *
     * @throws tools.jackson.core.JacksonException if it is not JSON
     */
    static List<?> records(byte[] json) {
        var records = new ArrayList<@Nullable Object>();
        try (JsonParser parser = JSON.createParser(json)) {
            while (parser.nextToken() != null) {
                Object value = JSON.readValue(parser, Object.class);
                if (value instanceof List<?> several) records.addAll(several);
                else records.add(value);
            }
        }
        return records;
    }

    static String print(@Nullable Object value) {
        return JSON.writeValueAsString(value);
    }
}
