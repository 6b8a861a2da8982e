package dev.millrace.expression.json;

import com.jayway.jsonpath.InvalidJsonException;
import com.jayway.jsonpath.spi.json.AbstractJsonProvider;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads JSON into maps, lists, strings, booleans and {@link JsonNumber}s, and prints those. It needs only Jackson's
 * streaming core, which starts much faster than its data binding.
 */
final class LosslessJsonProvider extends AbstractJsonProvider {
    private final JsonFactory factory = new JsonFactory();

    @Override
    public @Nullable Object parse(String json) {
        return document(() -> factory.createParser(ObjectReadContext.empty(), json));
    }

    @Override
    public @Nullable Object parse(InputStream json, String charset) {
        return document(() ->
                factory.createParser(ObjectReadContext.empty(), new InputStreamReader(json, Charset.forName(charset))));
    }

    @Nullable
    Object parse(InputStream json) {
        return document(() -> factory.createParser(ObjectReadContext.empty(), json));
    }

    private static @Nullable Object document(Supplier<JsonParser> source) {
        try (JsonParser parser = source.get()) {
            if (parser.nextToken() == null) throw new InvalidJsonException("it is empty");
            Object value = value(parser);
            if (parser.nextToken() != null) {
                throw new InvalidJsonException(place(parser.currentTokenLocation()) + "more follows the first value");
            }
            return value;
        } catch (JacksonIOException e) {
            throw new UncheckedIOException(e.getCause());
        } catch (JacksonException e) {
            throw new InvalidJsonException(place(e.getLocation()) + e.getOriginalMessage(), e);
        }
    }

    private static String place(@Nullable TokenStreamLocation location) {
        if (location == null || location.getLineNr() < 1) return "";
        return "at line " + location.getLineNr() + ", column " + location.getColumnNr() + ", ";
    }

    /** Jackson's limit on nesting bounds the recursion. */
    private static @Nullable Object value(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> object = new LinkedHashMap<>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    object.put(name, value(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                List<@Nullable Object> array = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) array.add(value(parser));
                yield array;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new JsonNumber(parser.getString());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_STRING -> parser.getString();
            default -> null;
        };
    }

    @Override
    public String toJson(@Nullable Object value) {
        var json = new StringWriter();
        try (JsonGenerator generator = factory.createGenerator(ObjectWriteContext.empty(), json)) {
            write(value, generator);
        }
        return json.toString();
    }

    private static void write(@Nullable Object value, JsonGenerator generator) {
        switch (value) {
            case null -> generator.writeNull();
            case Boolean truth -> generator.writeBoolean(truth);
            case Number number -> generator.writeNumber(number.toString());
            case Map<?, ?> object -> {
                generator.writeStartObject();
                object.forEach((name, member) -> write(member, generator.writeName(name.toString())));
                generator.writeEndObject();
            }
            case Iterable<?> array -> {
                generator.writeStartArray();
                for (Object element : array) write(element, generator);
                generator.writeEndArray();
            }
            default -> generator.writeString(value.toString());
        }
    }

    @Override
    public List<Object> createArray() {
        return new ArrayList<>();
    }

    @Override
    public Map<String, Object> createMap() {
        return new LinkedHashMap<>();
    }
}
