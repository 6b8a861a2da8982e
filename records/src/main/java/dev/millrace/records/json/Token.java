package dev.millrace.records.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import org.jspecify.annotations.Nullable;

/**
 * The JSON tokens that are certainly of a field's type as they stand. Such a token is decoded only if it is asked for,
 * and can be copied to the output. Any other is converted while the record is read.
 */
enum Token {
    TEXT,
    BOOLEAN,
    INT,
    LONG,
    /** A number with a fraction, for a float or a double. */
    FRACTION,
    /** Any number, for a decimal or a choice that ends in one. */
    NUMBER,
    NONE;

    private static final int INT_LENGTH = 11;
    private static final int LONG_LENGTH = 19;
    /** Too short to overflow a float. */
    private static final int NUMBER_LENGTH = 38;

    static Token of(Type type) {
        if (type instanceof Type.Decimal) return NUMBER;
        if (type instanceof Type.OneOf choice) return holdsFractions(choice) ? NUMBER : NONE;
        if (!(type instanceof Type.Simple simple)) return NONE;
        return switch (simple) {
            case STRING -> TEXT;
            case BOOLEAN -> BOOLEAN;
            case INT -> INT;
            case LONG -> LONG;
            case FLOAT, DOUBLE -> FRACTION;
            default -> NONE;
        };
    }

    /** The span is a valid JSON value. */
    boolean accepts(byte[] bytes, int from, int to) {
        byte first = bytes[from];
        if (this == TEXT) return first == '"';
        if (this == BOOLEAN) return first == 't' || first == 'f';
        if (this == NONE || first < '-' || first > '9') return false;
        boolean whole = true;
        for (int i = from + 1; i < to; i++) {
            if (bytes[i] > '9') return false;
            if (bytes[i] == '.') whole = false;
        }
        return acceptsNumber(bytes, from, to, whole);
    }

    /**
     * Where the value at this index ends, if it is one that this accepts and has no escape, exponent or character beyond
     * ASCII; else -1. The caller must see to it that a number is not followed by more of it.
     */
    int plainEnd(byte[] bytes, int from, int end) {
        if (from == end) return -1;
        if (this == TEXT) {
            if (bytes[from] != '"') return -1;
            int stop = ByteWords.plainTextEnd(bytes, from + 1, end);
            return stop < end && bytes[stop] == '"' ? stop + 1 : -1;
        }
        if (this != BOOLEAN) return this == NONE ? -1 : plainNumberEnd(bytes, from, end);
        Phrase literal = bytes[from] == 't' ? JsonScanner.TRUE : JsonScanner.FALSE;
        return literal.isAt(bytes, from, end) ? from + literal.length : -1;
    }

    private int plainNumberEnd(byte[] bytes, int from, int end) {
        int digits = bytes[from] == '-' ? from + 1 : from;
        int point = ByteWords.digitsEnd(bytes, digits, end);
        if (point == digits || (bytes[digits] == '0' && point > digits + 1)) return -1;
        boolean whole = point == end || bytes[point] != '.';
        int to = whole ? point : ByteWords.digitsEnd(bytes, point + 1, end);
        return (whole || to > point + 1) && acceptsNumber(bytes, from, to, whole) ? to : -1;
    }

    private boolean acceptsNumber(byte[] bytes, int from, int to, boolean whole) {
        int length = to - from;
        if (this == INT)
            return whole && (length < INT_LENGTH - 1 || (length <= INT_LENGTH && fitsInt(bytes, from, to)));
        if (this == LONG) return whole && (length < LONG_LENGTH || (length == LONG_LENGTH && bytes[from] != '9'));
        return length <= NUMBER_LENGTH && (this == NUMBER || !whole);
    }

    /** The value of a span that this {@link #accepts}. */
    @Nullable
    Object decode(byte[] bytes, int from, int to, Type type) {
        if (this == TEXT) return JsonScanner.string(bytes, from, to);
        if (this == INT) return (int) whole(bytes, from, to);
        if (this == LONG) return whole(bytes, from, to);
        if (this == BOOLEAN) return bytes[from] == 't';
        if (type == Type.Simple.DOUBLE) return Double.valueOf(JsonScanner.token(bytes, from, to));
        return Values.convert(this == FRACTION ? JsonScanner.token(bytes, from, to) : number(bytes, from, to), type);
    }

    /** A JSON number in the plainest class that keeps all its digits. */
    static Object number(byte[] bytes, int from, int to) {
        if (INT.accepts(bytes, from, to)) return (int) whole(bytes, from, to);
        if (LONG.accepts(bytes, from, to)) return whole(bytes, from, to);
        String text = JsonScanner.token(bytes, from, to);
        Double rounded = Double.valueOf(text);
        if (Values.text(rounded).equals(text)) return rounded;
        return requireNonNull(Values.convert(text, Types.decimal(1, 0)));
    }

    private static boolean holdsFractions(Type.OneOf choice) {
        return choice.options().stream()
                .anyMatch(option -> option == Type.Simple.DOUBLE || option instanceof Type.Decimal);
    }

    private static boolean fitsInt(byte[] bytes, int from, int to) {
        long value = whole(bytes, from, to);
        return (int) value == value;
    }

    private static long whole(byte[] bytes, int from, int to) {
        boolean negative = bytes[from] == '-';
        long value = 0;
        for (int i = negative ? from + 1 : from; i < to; i++) value = value * 10 + (bytes[i] - '0');
        return negative ? -value : value;
    }
}
