package dev.millrace.records.avro;

import dev.millrace.api.BadDataException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** The JSON of a schema, as maps, lists, strings, numbers, booleans and nulls. */
public final class JsonTree {
    private static final int MAX_DEPTH = 400;

    // Avro's own parser takes comments too.
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    private JsonTree() {}

    public static @Nullable Object parse(String text) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) throw new BadDataException("the Avro schema is empty.");
            Object tree = read(parser);
            if (parser.nextToken() != null) throw malformed(parser.currentTokenLocation(), "text follows its end");
            return tree;
        } catch (JacksonException e) {
            throw malformed(e.getLocation(), e.getOriginalMessage().replaceFirst(" \\(start marker at .*", ""));
        }
    }

    public static String print(@Nullable Object tree) {
        var text = new StringWriter();
        try (JsonGenerator generator = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            write(tree, generator);
        } catch (JacksonException e) {
            throw new BadDataException("the schema cannot be written as Avro: " + e.getOriginalMessage(), e);
        }
        return text.toString();
    }

    private static BadDataException malformed(@Nullable TokenStreamLocation at, String problem) {
        String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return new BadDataException("the Avro schema is not valid JSON" + place + ": " + problem + ".");
    }

    private static @Nullable Object read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                var object = new LinkedHashMap<String, @Nullable Object>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    object.put(name, read(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                var array = new ArrayList<@Nullable Object>();
                while (parser.nextToken() != JsonToken.END_ARRAY) array.add(read(parser));
                yield array;
            }
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValueExact();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private static void write(@Nullable Object tree, JsonGenerator generator) {
        switch (tree) {
            case null -> generator.writeNull();
            case Map<?, ?> object -> {
                generator.writeStartObject();
                for (var entry : object.entrySet())
                    write(entry.getValue(), generator.writeName((String) entry.getKey()));
                generator.writeEndObject();
            }
            case List<?> array -> {
                generator.writeStartArray();
                for (Object element : array) write(element, generator);
                generator.writeEndArray();
            }
            case Boolean truth -> generator.writeBoolean(truth);
            case Number number -> generator.writeNumber(number.toString());
            default -> generator.writeString(tree.toString());
        }
    }
}
