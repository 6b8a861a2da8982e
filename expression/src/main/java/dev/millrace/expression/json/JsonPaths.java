package dev.millrace.expression.json;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.InvalidJsonException;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import dev.millrace.api.BadDataException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * JSONPath as NiFi has it (Jayway's), over documents whose numbers keep every digit. A value is null, a {@code Map}, a
 * {@code List}, a {@code String}, a {@code Boolean} or a {@code Number}.
 */
public final class JsonPaths {
    private static final LosslessJsonProvider PROVIDER = new LosslessJsonProvider();

    public static final Configuration CONFIGURATION =
            Configuration.builder().jsonProvider(PROVIDER).build();

    private JsonPaths() {}

    /** Throws {@code IllegalArgumentException} if the text is not a path. */
    public static JsonPath compile(String path) {
        try {
            return JsonPath.compile(path);
        } catch (JsonPathException | IllegalArgumentException e) {
            throw new IllegalArgumentException("\"" + path + "\" is not a JSONPath: " + e.getMessage(), e);
        }
    }

    /** Throws {@link BadDataException}, with the line and column, unless the text is exactly one JSON value. */
    public static DocumentContext parse(String json) {
        return document(() -> PROVIDER.parse(json));
    }

    /** As {@link #parse(String)}, for bytes in UTF-8, UTF-16 or UTF-32. */
    public static DocumentContext parse(InputStream json) throws IOException {
        try {
            return document(() -> PROVIDER.parse(json));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static DocumentContext document(Supplier<@Nullable Object> parser) {
        try {
            Object value = parser.get();
            if (value == null) throw new InvalidJsonException("it is only null");
            return JsonPath.using(CONFIGURATION).parse(value);
        } catch (InvalidJsonException e) {
            throw new BadDataException("the text is not a JSON document: " + e.getMessage(), e);
        }
    }

    /** What the path selects; empty if that is null, is not there, or is of no use to a function in the path. */
    public static Optional<Object> read(DocumentContext document, JsonPath path) {
        try {
            return Optional.ofNullable(document.read(path));
        } catch (JsonPathException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    /** A string without its quotes; anything else as JSON. */
    public static String text(Object value) {
        return value instanceof String || value instanceof Number ? value.toString() : toJson(value);
    }

    public static String toJson(@Nullable Object value) {
        return PROVIDER.toJson(value);
    }
}
