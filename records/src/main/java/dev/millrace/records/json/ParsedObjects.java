package dev.millrace.records.json;

import dev.millrace.api.Content;
import dev.millrace.api.record.MismatchException;
import dev.millrace.records.ByteSink;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Objects found by Jackson, for what {@link StrictObjects} does not do: lenient syntax, UTF-16 and UTF-32, and a
 * starting field. Each is rewritten as strict JSON and then read like any other.
 */
final class ParsedObjects extends JsonObjects {
    private final JsonParser parser;
    private final @Nullable String startingField;
    private final int recordLimit;
    private final JsonScanner scanner = new JsonScanner();
    private final ByteSink strict = new ByteSink(256);
    private TokenStreamLocation start = TokenStreamLocation.NA;
    /** The arrays of records that are open. */
    private int arrays;
    /** The objects that are open on the way to the starting field. */
    private int objects;
    /** Whether the outermost of those has shown the field already. */
    private boolean found;

    ParsedObjects(JsonFactory parsers, Content content, @Nullable String startingField) throws IOException {
        this.startingField = startingField;
        this.recordLimit = recordLimit(parsers.streamReadConstraints().getMaxStringLength());
        InputStream in = content.open();
        try {
            this.parser = parsers.createParser(ObjectReadContext.empty(), in);
        } catch (JacksonException e) {
            in.close();
            throw JsonErrors.describe(JsonErrors.place(1, 1), e);
        }
    }

    static JsonFactory parsers(int maxStringLength, boolean comments, boolean lenient) {
        return JsonErrors.parsers(maxStringLength)
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, comments || lenient)
                .configure(JsonReadFeature.ALLOW_YAML_COMMENTS, lenient)
                .configure(JsonReadFeature.ALLOW_SINGLE_QUOTES, lenient)
                .configure(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES, lenient)
                .configure(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, lenient)
                .configure(JsonReadFeature.ALLOW_TRAILING_COMMA, lenient)
                .configure(JsonReadFeature.ALLOW_MISSING_VALUES, lenient)
                .configure(JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS, lenient)
                .configure(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS, lenient)
                .configure(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS, lenient)
                .build();
    }

    @Override
    boolean advance(Reading reading) throws IOException {
        try {
            if (!findObject()) return false;
            strict.truncate(0);
            copyValue();
        } catch (JacksonException e) {
            start = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
            throw JsonErrors.describe(place(), e);
        }
        try {
            reading.read(scanner.reset(strict.array(), 0, strict.size()), true);
        } catch (JsonScanner.Malformed e) {
            throw new MismatchException("holds a number that is too long to be read. Write it as a string.");
        }
        return true;
    }

    @Override
    String place() {
        return JsonErrors.place(start.getLineNr(), start.getColumnNr());
    }

    @Override
    public void close() {
        parser.close();
    }

    private boolean findObject() {
        boolean named = false;
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (startingField != null && arrays == 0 && !named) {
                named = isStartingField(token);
                continue;
            }
            named = false;
            start = parser.currentTokenLocation();
            if (token == JsonToken.START_OBJECT) return true;
            if (token == JsonToken.START_ARRAY) arrays++;
            else if (token == JsonToken.END_ARRAY) arrays--;
            else if (token != JsonToken.VALUE_NULL) throw notAnObject();
        }
        return false;
    }

    private boolean isStartingField(JsonToken token) {
        if (token == JsonToken.START_OBJECT) objects++;
        if (token == JsonToken.END_OBJECT && --objects == 0) found = false;
        if (found || token != JsonToken.PROPERTY_NAME) return false;
        found = parser.currentName().equals(startingField);
        return found;
    }

    private void copyValue() {
        JsonToken token = parser.currentToken();
        switch (token) {
            case START_OBJECT -> copyContainer('{', '}');
            case START_ARRAY -> copyContainer('[', ']');
            case PROPERTY_NAME -> {
                strict.write(JsonText.quoted(parser.currentName()));
                strict.write(':');
                parser.nextToken();
                copyValue();
            }
            case VALUE_STRING -> JsonText.quote(parser.getString(), strict);
            default -> JsonText.ascii(token.isNumeric() ? strictNumber(parser.getString()) : token.asString(), strict);
        }
        if (strict.size() > recordLimit) throw tooLarge(recordLimit);
    }

    private void copyContainer(char opening, char closing) {
        strict.write(opening);
        for (boolean first = true; !parser.nextToken().isStructEnd(); first = false) {
            if (!first) strict.write(',');
            copyValue();
        }
        strict.write(closing);
    }

    /** Jackson drops leading zeros itself. */
    private static String strictNumber(String text) {
        String unsigned = text.startsWith("+") ? text.substring(1) : text;
        return (unsigned.endsWith(".") ? unsigned + "0" : unsigned)
                .replace(".e", ".0e")
                .replace(".E", ".0E");
    }
}
