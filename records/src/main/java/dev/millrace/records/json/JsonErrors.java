package dev.millrace.records.json;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;

/** Says where and why some content is not JSON. It reads the content again, so that good input pays nothing. */
public final class JsonErrors {
    /** The parts of Jackson's messages that speak of its own API. */
    private static final Pattern INTERNALS = Pattern.compile(
            " \\((?:start marker|for \\w+ starting|not recognized as one|consider enabling).*|: enable `.*|, from `[^`]*`");

    private JsonErrors() {}

    /** The error for a fault that {@link JsonScanner} found, so many bytes into the content. */
    public static BadDataException malformed(Content content, long offset) throws IOException {
        String place = place(content, offset);
        if (offset == content.size()) return cutOff(place, null);
        try (InputStream in = content.open();
                JsonParser parser = parsers(Integer.MAX_VALUE).build().createParser(ObjectReadContext.empty(), in)) {
            // Jackson checks a string only when it moves on, and lets some malformed UTF-8 pass.
            while (parser.nextToken() != null && parser.currentTokenLocation().getByteOffset() <= offset) {
                parser.finishToken();
            }
        } catch (JacksonException e) {
            return describe(place, e);
        }
        if (isBeyondAscii(content, offset)) return notUtf8(place, null);
        return new BadDataException(place + ": something stands here that JSON does not allow. Correct or remove it.");
    }

    /** {@code line 3, column 14}, for a number of bytes into the content. */
    public static String place(Content content, long offset) throws IOException {
        long line = 1;
        long column = 1;
        try (InputStream in = content.slice(0, offset).open()) {
            var buffer = new byte[8192];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') line++;
                    boolean startsCharacter = (buffer[i] & 0xC0) != 0x80;
                    column = buffer[i] == '\n' ? 1 : startsCharacter ? column + 1 : column;
                }
            }
        }
        return place(line, column);
    }

    static String place(long line, long column) {
        return String.format(Locale.ROOT, "line %,d, column %,d", line, column);
    }

    /** Parsers with the limits of {@link JsonScanner}. */
    static JsonFactoryBuilder parsers(int maxStringLength) {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(JsonScanner.MAX_DEPTH)
                        .maxNumberLength(JsonScanner.MAX_NUMBER_LENGTH)
                        .maxStringLength(maxStringLength)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build());
    }

    /** Rethrows a failure to read, which is no fault of the data. */
    static BadDataException describe(String place, JacksonException e) throws IOException {
        if (e instanceof JacksonIOException failed && !(failed.getCause() instanceof CharConversionException)) {
            throw failed.getCause();
        }
        String found = INTERNALS.matcher(e.getOriginalMessage()).replaceAll("");
        if (found.contains("UTF-8")) return notUtf8(place, e);
        if (e instanceof UnexpectedEndOfInputException || found.startsWith("Unexpected end-of-input")) {
            return cutOff(place, e);
        }
        if (found.endsWith("comment?")) {
            return new BadDataException(
                    place + ": JSON has no comments. Remove this one, or allow them in the reader.", e);
        }
        if (e instanceof StreamConstraintsException) {
            String advice = found.startsWith("String") ? "Raise \"Max String Length\"" : "Such JSON cannot be read";
            return new BadDataException(place + ": " + found + ". " + advice + ".", e);
        }
        return new BadDataException(place + ": this is not valid JSON. " + found + ". Correct the text.", e);
    }

    private static BadDataException cutOff(String place, @Nullable Throwable cause) {
        return new BadDataException(place + ": the JSON ends too soon. Check whether it was cut off.", cause);
    }

    private static BadDataException notUtf8(String place, @Nullable Throwable cause) {
        return new BadDataException(place + ": the bytes here are not JSON in UTF-8. Save the text as UTF-8.", cause);
    }

    private static boolean isBeyondAscii(Content content, long offset) throws IOException {
        return content.slice(offset, 1).bytes().toArray()[0] < 0;
    }
}
