package dev.millrace.processors.json;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.processors.content.JsonChecks;
import dev.millrace.records.Utf8;
import dev.millrace.records.json.JsonErrors;
import dev.millrace.records.json.JsonScanner;
import java.io.IOException;

/**
 * Walks through a JSON document of any size, validating it, with one value at a time in memory. Bad JSON throws
 * {@link BadDataException}. Objects and arrays are read as with {@link JsonScanner}.
 */
public final class JsonCursor {
    private static final int WINDOW = 256 << 10;
    /** A fault this near the end of the window may only be a token that goes on beyond it. */
    private static final int LONGEST_ESCAPE = 6;

    private final Content content;
    private final long size;
    private final long maxStringLength;
    private final JsonScanner scanner = new JsonScanner();
    private Bytes window;
    private long windowStart;
    private long position;
    private int depth;

    JsonCursor(Content content, long maxStringLength) throws IOException {
        this.content = content;
        this.size = content.size();
        this.maxStringLength = maxStringLength;
        Bytes first = content.inMemory()
                ? content.bytes()
                : content.slice(0, Math.min(size, WINDOW)).bytes();
        window = Utf8.withoutBom(first);
        windowStart = first.size() - window.size();
        position = windowStart;
    }

    /** The one value that a document must consist of, validated. */
    public static Bytes onlyValue(Content document, long maxStringLength) throws IOException {
        var cursor = new JsonCursor(document.bytes(), maxStringLength);
        if (cursor.peek() == JsonScanner.END) throw JsonChecks.empty();
        Bytes value = cursor.value();
        cursor.checkEnd();
        return value;
    }

    long position() {
        return position;
    }

    /** Goes back to a value that has been passed. */
    void moveTo(long earlier) throws IOException {
        position = earlier;
        if (position < windowStart) slide();
    }

    /** Skips white space, and gives the byte that follows without taking it. */
    int peek() throws IOException {
        while (true) {
            int next = scannerAtPosition().peek();
            position = offsetOf(scanner.position());
            if (next != JsonScanner.END || isLastWindow()) return next;
            slide();
        }
    }

    boolean enter(char closing) throws IOException {
        if (++depth > JsonScanner.MAX_DEPTH) throw malformed();
        position++;
        return peek() != closing || next(closing);
    }

    boolean next(char closing) throws IOException {
        int next = peek();
        if (next != ',' && next != closing) throw malformed();
        position++;
        if (next == closing) depth--;
        return next == ',';
    }

    /** Takes a key and its colon. */
    String key() throws IOException {
        if (peek() != '"') throw malformed();
        Bytes key = token();
        if (peek() != ':') throw malformed();
        position++;
        return JsonScanner.string(key.array(), key.offset(), key.offset() + key.length());
    }

    /** Takes a value, which must fit in memory. */
    Bytes value() throws IOException {
        Bytes value = token();
        JsonChecks.checkStrings(content, position - value.length(), value, maxStringLength);
        return value;
    }

    /** Takes a value of any size. */
    void skip() throws IOException {
        int first = peek();
        if (isLastWindow() || (first != '{' && first != '[')) {
            value();
            return;
        }
        char closing = first == '{' ? '}' : ']';
        for (boolean more = enter(closing); more; more = next(closing)) {
            if (first == '{') key();
            skip();
        }
    }

    /** Refuses anything after the document's value. */
    void checkEnd() throws IOException {
        if (peek() == JsonScanner.END) return;
        long second = position;
        skip();
        throw new BadDataException(
                JsonErrors.place(content, second)
                        + ": a second JSON value starts here, which would be lost. If each line is one, split the lines first.");
    }

    private Bytes token() throws IOException {
        peek();
        while (true) {
            try {
                scannerAtPosition().skipValue();
                long end = offsetOf(scanner.position());
                // A number that reaches the end of the window may go on.
                if (end < windowEnd() || isLastWindow()) {
                    Bytes token = window.slice(position - windowStart, end - position);
                    position = end;
                    return token;
                }
            } catch (JsonScanner.Malformed e) {
                long fault = offsetOf(e.position());
                if (isLastWindow() || fault < windowEnd() - LONGEST_ESCAPE) throw JsonErrors.malformed(content, fault);
            }
            slide();
        }
    }

    /** Starts the window at the position, and makes it larger if it already starts about there. */
    private void slide() throws IOException {
        long wanted = position < windowStart ? WINDOW : Math.max(WINDOW, 2 * (windowEnd() - position));
        window = content.slice(position, Math.min(wanted, size - position)).bytes();
        windowStart = position;
    }

    private JsonScanner scannerAtPosition() {
        int first = window.offset();
        return scanner.reset(window.array(), first + (int) (position - windowStart), first + window.length());
    }

    private long offsetOf(int index) {
        return windowStart + index - window.offset();
    }

    private long windowEnd() {
        return windowStart + window.length();
    }

    private boolean isLastWindow() {
        return windowEnd() == size;
    }

    private BadDataException malformed() throws IOException {
        return JsonErrors.malformed(content, position);
    }
}
