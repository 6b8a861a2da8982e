package dev.millrace.records.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;

/** The objects of strict UTF-8 JSON, found by {@link JsonScanner}: in place if in memory, else through a window. */
final class StrictObjects extends JsonObjects {
    static final int WINDOW = 256 << 10;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    /** A fault this near the window's end may be only an escape, a character or a literal that was cut in two. */
    private static final int LONGEST_UNIT = 6;

    private enum After {
        OPENING,
        VALUE,
        COMMA
    }

    private final JsonScanner scanner = new JsonScanner();
    private final int maxStringLength;
    private Content content = Bytes.EMPTY;
    private @Nullable InputStream rest;
    private byte[] bytes = {};
    /** Where the first byte of the array stands in the content. */
    private long origin;

    private int at;
    private int limit;
    private int filled;
    private int arrays;
    private After after = After.OPENING;

    StrictObjects(int maxStringLength) {
        this.maxStringLength = maxStringLength;
    }

    /** Starts on new content. */
    StrictObjects open(Content json) throws IOException {
        content = json;
        arrays = 0;
        restartCount();
        if (json.inMemory() || json.size() <= WINDOW) {
            Bytes all = json.bytes();
            bytes = all.array();
            at = all.offset();
            origin = -at;
            limit = at + all.length();
        } else {
            bytes = new byte[WINDOW];
            rest = json.open();
            refill();
        }
        int markEnd = Math.min(at + BYTE_ORDER_MARK.length, limit);
        if (at < limit && bytes[at] < 0 && Arrays.equals(bytes, at, markEnd, BYTE_ORDER_MARK, 0, 3)) at = markEnd;
        return this;
    }

    @Override
    boolean advance(Reading reading) throws IOException {
        while (true) {
            int next = scanner.reset(bytes, at, limit).peek();
            at = scanner.position();
            try {
                if (next == JsonScanner.END && rest == null && arrays == 0) return false;
                if (takePunctuation(next)) continue;
                if (arrays > 0 && after == After.VALUE) throw scanner.malformed();
                if (next == '{') readObject(reading);
                else scanner.skipValue();
                if (next != '{' && next != 'n') throw notAnObject();
                at = scanner.position();
                after = After.VALUE;
                if (next == '{') return true;
            } catch (JsonScanner.Malformed e) {
                if (rest == null || e.position() < limit - LONGEST_UNIT) {
                    throw JsonErrors.malformed(content, origin + e.position());
                }
                refill();
            }
        }
    }

    @Override
    String place() throws IOException {
        return JsonErrors.place(content, origin + at);
    }

    @Override
    public void close() throws IOException {
        if (rest != null) rest.close();
        rest = null;
    }

    private boolean takePunctuation(int next) {
        if (next == ',' && arrays > 0 && after == After.VALUE) {
            after = After.COMMA;
        } else if (next == ']' && arrays > 0 && after != After.COMMA) {
            arrays--;
            after = After.VALUE;
        } else if (next == '[' && (arrays == 0 || after != After.VALUE) && arrays < JsonScanner.MAX_DEPTH) {
            arrays++;
            after = After.OPENING;
        } else {
            return false;
        }
        at++;
        return true;
    }

    private void readObject(Reading reading) {
        reading.read(scanner, filled > 0);
        if (scanner.position() - at > maxStringLength) checkStrings();
    }

    private void checkStrings() {
        var parsers = JsonErrors.parsers(maxStringLength).build();
        try (JsonParser parser = parsers.createParser(ObjectReadContext.empty(), bytes, at, scanner.position() - at)) {
            while (parser.nextToken() != null) {
                if (parser.currentToken().isScalarValue()) parser.getString();
            }
        } catch (StreamConstraintsException e) {
            throw new MismatchException(
                    "holds a string of more than " + new DataSize(maxStringLength) + ". Raise \"Max String Length\".");
        }
    }

    /** Keeps what has not been taken, in a larger window if it fills this one, and reads more after it. */
    private void refill() throws IOException {
        int kept = filled - at;
        byte[] window = bytes;
        if (kept == window.length) {
            int most = recordLimit(maxStringLength);
            if (kept >= most) throw tooLarge(most);
            window = new byte[Math.min(2 * kept, most)];
        }
        System.arraycopy(bytes, at, window, 0, kept);
        bytes = window;
        origin += at;
        at = 0;
        filled = kept + requireNonNull(rest).readNBytes(bytes, kept, bytes.length - kept);
        limit = filled;
        if (filled < bytes.length) close();
        // Half a number would look like a whole one.
        int least = filled - JsonScanner.MAX_NUMBER_LENGTH - 1;
        while (rest != null && limit > least && "0123456789.eE+-".indexOf(bytes[limit - 1]) >= 0) limit--;
    }
}
