package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/** Reads JSON objects, alone, in an array or one after another, as the fields that each has and their text. */
final class FlatJson {
    private static final JsonFactory JSON = new JsonFactory();

    private FlatJson() {}

    /** A value is a {@code String} with every digit of a number, a {@code Boolean}, or null. What is nested stays JSON. */
    static void read(Content content, Consumer<SequencedMap<String, @Nullable Object>> objects) throws IOException {
        try (InputStream in = content.open();
                JsonParser parser = JSON.createParser(ObjectReadContext.empty(), in)) {
            if (parser.nextToken() == null) throw new BadDataException("The content is empty, and not JSON.");
            do {
                if (parser.currentToken() != JsonToken.START_ARRAY) objects.accept(object(parser));
                else while (parser.nextToken() != JsonToken.END_ARRAY) objects.accept(object(parser));
            } while (parser.nextToken() != null);
        } catch (JacksonException e) {
            if (e.getCause() instanceof IOException cause && !(cause instanceof CharConversionException)) throw cause;
            throw new BadDataException(
                    "The content is not JSON" + place(e.getLocation()) + ": " + e.getOriginalMessage() + ".");
        }
    }

    private static SequencedMap<String, @Nullable Object> object(JsonParser parser) {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new BadDataException("The value" + place(parser.currentTokenLocation())
                    + " is not an object. Give one object for each row.");
        }
        var fields = new LinkedHashMap<String, @Nullable Object>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            fields.put(
                    name,
                    switch (parser.nextToken()) {
                        case VALUE_NULL -> null;
                        case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                        case START_OBJECT, START_ARRAY -> nested(parser);
                        default -> parser.getString();
                    });
        }
        return fields;
    }

    private static String nested(JsonParser parser) {
        var text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            int depth = 0;
            do {
                JsonToken token = depth == 0 ? parser.currentToken() : parser.nextToken();
                if (token.isNumeric()) copy.writeNumber(parser.getString());
                else copy.copyCurrentEvent(parser);
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            } while (depth > 0);
        }
        return text.toString();
    }

    private static String place(@Nullable TokenStreamLocation at) {
        return at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }
}
