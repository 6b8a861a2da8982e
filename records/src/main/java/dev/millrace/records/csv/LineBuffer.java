package dev.millrace.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.setting.DataSize;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;

/** A window on text, as UTF-8, that always ends at the end of a line. UTF-8 in memory is one window, and is not copied. */
final class LineBuffer implements Closeable {
    static final int MAX_ROW_BYTES = 32 << 20;
    static final int USUAL_CAPACITY = 64 << 10;

    private final InputStream source;
    private final Charset charset;
    private byte[] bytes;
    private int start;
    private int limit;
    private int filled;
    private boolean last;

    private LineBuffer(Bytes all) {
        source = InputStream.nullInputStream();
        charset = UTF_8;
        bytes = all.array();
        start = all.offset();
        limit = filled = start + all.length();
        last = true;
    }

    LineBuffer(InputStream in, Charset charset, int capacity) throws IOException {
        this.source = charset.equals(UTF_8) ? in : Transcoding.toUtf8(in, charset);
        this.charset = charset;
        bytes = new byte[capacity];
    }

    static LineBuffer of(Content content, Charset charset) throws IOException {
        if (content.inMemory() && charset.equals(UTF_8)) return new LineBuffer(content.bytes());
        return new LineBuffer(content.open(), charset, Math.clamp(content.size() + 1, 1, USUAL_CAPACITY));
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int limit() {
        return limit;
    }

    /** Whether the text ends with this window. */
    boolean isLast() {
        return last;
    }

    /** Moves the window on, so that it starts with what was at {@code from}, on this line, and holds more lines. */
    void advance(int from, long line) throws IOException {
        int seen = limit - from;
        filled -= from;
        System.arraycopy(bytes, from, bytes, 0, filled);
        do {
            if (filled == bytes.length) grow(line);
            try {
                filled += source.readNBytes(bytes, filled, bytes.length - filled);
            } catch (CharacterCodingException e) {
                throw new BadDataException(
                        "the text at or after line %,d is not valid %s. Set \"Character Set\" to the file's encoding."
                                .formatted(line, charset),
                        e);
            }
            last = filled < bytes.length;
            limit = last ? filled : endOfLastLine();
        } while (!last && limit <= seen);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private void grow(long line) {
        if (bytes.length >= MAX_ROW_BYTES) {
            throw new BadDataException(
                    "line %,d starts a row of more than %s, which is the limit. Is a closing quote missing?"
                            .formatted(line, new DataSize(MAX_ROW_BYTES)));
        }
        bytes = Arrays.copyOf(bytes, Math.min(bytes.length * 2, MAX_ROW_BYTES));
    }

    private int endOfLastLine() {
        // A carriage return at the very end may be half of a line break.
        int end = bytes[filled - 1] == '\r' ? filled - 1 : filled;
        while (end > 0 && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') end--;
        return end;
    }

    /** Apart, so that reading UTF-8 loads none of it. */
    private static final class Transcoding {
        static InputStream toUtf8(InputStream in, Charset charset) throws IOException {
            var reader = new InputStreamReader(in, charset.newDecoder());
            return ReaderInputStream.builder()
                    .setReader(reader)
                    .setCharset(UTF_8)
                    .get();
        }
    }
}
