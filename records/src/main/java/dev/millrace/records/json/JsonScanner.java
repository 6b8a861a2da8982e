package dev.millrace.records.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/**
 * A cursor over strict JSON in UTF-8. It validates all that it passes, and allocates only for the strings that it is
 * asked for. For one thread; {@link #reset} it for each text. An object is read like this:
 *
 * <pre>{@code
 * for (boolean more = scanner.enter('}'); more; more = scanner.next('}')) {
 *     if (scanner.takeKey(wanted)) ... else { scanner.skipKey(); scanner.skipValue(); }
 * }
 * }</pre>
 */
public final class JsonScanner {
    /** What {@link #peek} gives after the last byte. */
    public static final int END = -1;

    public static final int MAX_DEPTH = 500;
    public static final int MAX_NUMBER_LENGTH = 1000;

    static final Phrase TRUE = new Phrase("true");
    static final Phrase FALSE = new Phrase("false");
    static final Phrase NULL = new Phrase("null");
    static final String ESCAPES = "\"\\/bfnrt";
    static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private byte[] bytes = {};
    private int at;
    private int end;
    private int depth;
    private int roughness;

    /** The text is not strict JSON, or ends too soon. {@link JsonErrors} puts that into words. */
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int position;

        private Malformed(int position) {
            super(null, null, false, false);
            this.position = position;
        }

        /** The index, in the array, of the token or character at fault. */
        public int position() {
            return position;
        }
    }

    public JsonScanner reset(byte[] text, int from, int to) {
        bytes = text;
        at = from;
        end = to;
        depth = 0;
        return this;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The index of the next byte. A value spans from here after {@link #peek} to here after it is skipped. */
    public int position() {
        return at;
    }

    /** Skips white space, and gives the byte that follows without taking it. */
    public int peek() {
        return at < end && bytes[at] > ' ' ? bytes[at] : peekPastSpace();
    }

    /** Takes the opening bracket that {@link #peek} showed; if the closing one follows, takes it too and says false. */
    public boolean enter(char closing) {
        if (++depth > MAX_DEPTH) throw malformed();
        at++;
        if (peek() != closing) return true;
        at++;
        depth--;
        return false;
    }

    /** After a member or an element: takes a comma and says true, or takes the closing bracket and says false. */
    public boolean next(char closing) {
        int c = peek();
        if (c != ',' && c != closing) throw malformed();
        at++;
        if (c == ',') return true;
        depth--;
        return false;
    }

    /** Takes the next key and its colon, if it is spelt exactly like these bytes, which include the quotes. */
    boolean takeKey(Phrase quoted) {
        peek();
        if (!take(quoted)) return false;
        colon();
        return true;
    }

    /**
     * At a key: takes members for as long as they are the layout's next fields, with no space and with plain values. Most
     * are, and this passes them in half the time. It stops after a value, or has not moved.
     *
     * @param spans takes where each value starts and ends, counted from the origin
     * @return the first field that was not taken
     */
    int takePlainFields(Layout layout, int first, int[] spans, int origin) {
        byte[] text = bytes;
        int field = first;
        for (int key = at; field < layout.labels.length; ) {
            Phrase label = layout.labels[field];
            if (!label.isAt(text, key, end)) break;
            int from = key + label.length;
            int to = layout.tokens[field].plainEnd(text, from, end);
            if (to < 0 || to == end || (text[to] != ',' && text[to] != '}')) break;
            spans[2 * field] = from - origin;
            spans[2 * field + 1] = to - origin;
            field++;
            at = to;
            if (text[to] == '}') break;
            key = to + 1;
        }
        return field;
    }

    /** Takes a key and its colon. */
    public String key() {
        String key = string();
        colon();
        return key;
    }

    public void skipKey() {
        skipString();
        colon();
    }

    /** Takes a string, and gives its text. */
    public String string() {
        peek();
        int from = at;
        skipString();
        return string(bytes, from, at);
    }

    /** The text of a string that has been validated; the span includes its quotes. */
    public static String string(byte[] bytes, int from, int to) {
        var raw = new String(bytes, from + 1, to - from - 2, UTF_8);
        return raw.indexOf('\\') < 0 ? raw : unescape(raw);
    }

    /** The text of a number or a literal. */
    public static String token(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, ISO_8859_1);
    }

    public void skipValue() {
        switch (peek()) {
            case '"' -> skipString();
            case '{' -> skipContainer('}');
            case '[' -> skipContainer(']');
            case 't' -> skipLiteral(TRUE);
            case 'f' -> skipLiteral(FALSE);
            case 'n' -> skipLiteral(NULL);
            default -> skipNumber();
        }
    }

    /** For a caller that finds something other than it needs at the cursor. */
    public Malformed malformed() {
        return new Malformed(at);
    }

    /** Goes up whenever white space or a number with an exponent is passed. */
    int roughness() {
        return roughness;
    }

    private int peekPastSpace() {
        for (; at < end; at++) {
            int c = bytes[at] & 0xFF;
            if (c != ' ' && c != '\n' && c != '\r' && c != '\t') return c;
            roughness++;
        }
        return END;
    }

    private void colon() {
        if (peek() != ':') throw malformed();
        at++;
    }

    private boolean take(Phrase expected) {
        if (!expected.isAt(bytes, at, end)) return false;
        at += expected.length;
        return true;
    }

    private void skipLiteral(Phrase literal) {
        if (!take(literal)) throw malformed();
    }

    private void skipContainer(char closing) {
        for (boolean more = enter(closing); more; more = next(closing)) {
            if (closing == '}') skipKey();
            skipValue();
        }
    }

    private void skipString() {
        if (peek() != '"') throw malformed();
        int i = ByteWords.plainTextEnd(bytes, at + 1, end);
        while (!is(i, '"')) {
            if (i == end) throw new Malformed(i);
            i = afterSpecial(i);
            // In most scripts but Latin, one character of several bytes follows another.
            if (i == end || bytes[i] >= 0) i = ByteWords.plainTextEnd(bytes, i, end);
        }
        at = i + 1;
    }

    /** Passes an escape or a character of several bytes. */
    private int afterSpecial(int i) {
        int lead = bytes[i] & 0xFF;
        if (lead == '\\') return afterEscape(i);
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || length > end - i) throw new Malformed(i);
        // The narrower ranges of the second byte rule out overlong forms, surrogates and what lies beyond U+10FFFF.
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        int second = bytes[i + 1] & 0xFF;
        if (second < least || second > most) throw new Malformed(i);
        if (length > 2 && !(continues(i + 2) && continues(i + length - 1))) throw new Malformed(i);
        return i + length;
    }

    private boolean continues(int i) {
        return (bytes[i] & 0xC0) == 0x80;
    }

    private int afterEscape(int i) {
        if (i + 1 < end && ESCAPES.indexOf(bytes[i + 1]) >= 0) return i + 2;
        if (end - i < 6 || bytes[i + 1] != 'u') throw new Malformed(i);
        for (int n = 2; n < 6; n++) {
            if (!HexFormat.isHexDigit(bytes[i + n])) throw new Malformed(i);
        }
        return i + 6;
    }

    private void skipNumber() {
        int i = is(at, '-') ? at + 1 : at;
        i = is(i, '0') ? i + 1 : afterDigits(i);
        if (is(i, '.')) i = afterDigits(i + 1);
        if (is(i, 'e') || is(i, 'E')) {
            i = afterDigits(is(i + 1, '-') || is(i + 1, '+') ? i + 2 : i + 1);
            roughness++;
        }
        if (i - at > MAX_NUMBER_LENGTH) throw malformed();
        at = i;
    }

    private boolean is(int i, char c) {
        return i < end && bytes[i] == c;
    }

    private int afterDigits(int from) {
        int i = ByteWords.digitsEnd(bytes, from, end);
        if (i == from) throw new Malformed(i);
        return i;
    }

    private static String unescape(String raw) {
        var text = new StringBuilder(raw.length());
        int from = 0;
        for (int slash = raw.indexOf('\\'); slash >= 0; slash = raw.indexOf('\\', from)) {
            text.append(raw, from, slash);
            char kind = raw.charAt(slash + 1);
            from = slash + (kind == 'u' ? 6 : 2);
            text.append(
                    kind == 'u'
                            ? (char) Integer.parseInt(raw, slash + 2, from, 16)
                            : ESCAPED.charAt(ESCAPES.indexOf(kind)));
        }
        return text.append(raw, from, raw.length()).toString();
    }
}
