package dev.millrace.processors.attribute;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.json.CompactJson;
import dev.millrace.processors.json.JsonCursor;
import dev.millrace.records.ByteSink;
import dev.millrace.records.json.JsonText;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a JSON object of a FlowFile's attributes. */
@Component(
        nifi = "org.apache.nifi.processors.standard.AttributesToJSON",
        routes = {"success: With the JSON.", "failure: A value that is to be nested is not valid JSON."})
public final class AttributesToJSON implements Processor {
    /** The JSON, if the Destination is an attribute. */
    @Writes
    static final String JSON = "JSONAttributes";
    /** {@code application/json}, if the Destination is the content. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param names The attributes to take, separated by commas. With neither this nor a regular expression, all are.
     * @param pattern Also takes the attributes whose whole names match.
     * @param destination Where the JSON goes.
     * @param includeCore Whether "all" includes {@code uuid}, {@code filename}, {@code path}, {@code mime.type} and the like.
     * @param nullIfMissing Whether a listed attribute that is missing is null, and not an empty string.
     * @param handling What becomes of a value that is itself JSON.
     * @param pretty Whether each member gets a line of its own.
     */
    public record Settings(
            @Property("Attributes List") @Nullable String names,

            @Property(value = "Attributes Regular Expression", nifi23 = "attributes-to-json-regex", environment = true)
            @Nullable
            Regex pattern,

            @Property("Destination") @Default("ATTRIBUTE") Destination destination,

            @Property("Include Core Attributes") @Default("true")
            boolean includeCore,

            @Property("Null Value") @Default("false") boolean nullIfMissing,

            @Property("JSON Handling Strategy") @Default("ESCAPED")
            Handling handling,

            @Property("Pretty Print") @Default("false") @When(property = "Destination", is = "CONTENT")
            boolean pretty) {}

    public enum Handling {
        /** Every value is a string. */
        @Choice(value = "ESCAPED", label = "Escaped")
        ESCAPED,
        /** A value in braces or brackets is an object or an array. */
        @Choice(value = "NESTED", label = "Nested")
        NESTED
    }

    private final Settings settings;
    private final List<String> listed;

    public AttributesToJSON(Settings settings) {
        this.settings = settings;
        listed = inNifisOrder(Objects.requireNonNullElse(settings.names(), ""));
    }

    /** A later step that infers a schema takes its columns from the order of the members, so that must carry over. */
    private static List<String> inNifisOrder(String list) {
        List<String> names = Stream.of(list.split(","))
                .map(String::trim)
                .filter(name -> !name.isEmpty())
                .toList();
        var hashed = new HashSet<String>(names.size());
        hashed.addAll(names);
        return List.copyOf(hashed);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> {
            Bytes json = print(select(file));
            if (settings.pretty()) json = CompactJson.indented(json);
            boolean toContent = settings.destination() == Destination.CONTENT;
            out.send(
                    Route.SUCCESS,
                    toContent
                            ? file.withContent(json).with(MIME_TYPE, "application/json")
                            : file.with(JSON, json.text()));
        });
    }

    private Map<String, @Nullable String> select(FlowFile file) {
        var chosen = AttributeSelection.of(file, listed, settings.pattern());
        if (listed.isEmpty() && settings.pattern() == null && !settings.includeCore())
            AttributeSelection.CORE.forEach(chosen::remove);
        return chosen;
    }

    private Bytes print(Map<String, @Nullable String> attributes) throws IOException {
        var json = new ByteSink(32 * attributes.size() + 2);
        json.write('{');
        for (var attribute : attributes.entrySet()) {
            if (json.size() > 1) json.write(',');
            JsonText.quote(attribute.getKey(), json);
            json.write(':');
            String value = attribute.getValue();
            if (value == null) JsonText.ascii(settings.nullIfMissing() ? "null" : "\"\"", json);
            else if (settings.handling() == Handling.NESTED && isBracketed(value.trim()))
                nested(attribute.getKey(), value).writeTo(json);
            else JsonText.quote(value, json);
        }
        json.write('}');
        return json.bytes();
    }

    private static boolean isBracketed(String value) {
        return (value.startsWith("{") && value.endsWith("}")) || (value.startsWith("[") && value.endsWith("]"));
    }

    private static Bytes nested(String name, String value) throws IOException {
        try {
            return CompactJson.of(JsonCursor.onlyValue(Content.of(value), Long.MAX_VALUE));
        } catch (BadDataException e) {
            throw new BadDataException("The attribute \"" + name + "\" cannot be nested: " + e.getMessage(), e);
        }
    }
}
