package dev.millrace.records.json;

import dev.millrace.records.ByteSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The keys of some objects and the kinds of their values. Texts with equal outlines have equal inferred schemas, so a
 * stream of like messages needs few inferences. For one thread.
 */
final class Outline implements JsonObjects.Reading {
    /** A number with a fraction that is no longer than this is a double, unless it ends in a zero. */
    private static final int DOUBLE_LENGTH = 16;

    private static final int MAX_LENGTH = 4096;

    private final ByteSink text = new ByteSink(256);
    private boolean telling;

    /** Null if the schema depends on more than the outline. */
    @Nullable
    String of(JsonObjects objects) throws IOException {
        text.truncate(0);
        telling = true;
        objects.readAll(this);
        return telling && text.size() <= MAX_LENGTH ? JsonScanner.token(text.array(), 0, text.size()) : null;
    }

    @Override
    public void read(JsonScanner in, boolean bufferIsReused) {
        value(in);
    }

    private void value(JsonScanner in) {
        int first = in.peek();
        int from = in.position();
        if (first == '{' || first == '[') {
            container(in, first, first == '{' ? '}' : ']');
        } else {
            in.skipValue();
            if (first == '"' || first == 'n') text.write(first);
            else text.write(first == 't' || first == 'f' ? 'b' : number(in.bytes(), from, in.position()));
        }
    }

    private void container(JsonScanner in, int opening, char closing) {
        text.write(opening);
        for (boolean more = in.enter(closing); more; more = in.next(closing)) {
            if (closing == '}') {
                int from = in.position();
                in.skipKey();
                text.write(in.bytes(), from, in.position() - from);
            }
            value(in);
        }
        text.write(closing);
    }

    private char number(byte[] bytes, int from, int to) {
        if (Token.INT.accepts(bytes, from, to)) return 'i';
        if (Token.LONG.accepts(bytes, from, to)) return 'l';
        boolean trailingZero = bytes[to - 1] == '0' && bytes[to - 2] != '.';
        telling &= to - from <= DOUBLE_LENGTH && !trailingZero && Token.FRACTION.accepts(bytes, from, to);
        return 'd';
    }
}
