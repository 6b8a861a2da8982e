package dev.millrace.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormat;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Works out a type that holds every value that it is shown, unchanged. Every field is nullable. For one thread.
 */
public final class InferredType {
    private static final int SAFE_INT_DIGITS = 9;
    private static final int SAFE_LONG_DIGITS = 18;
    /** Any decimal of so many digits is the shortest text of some double. */
    private static final int SAFE_DOUBLE_DIGITS = 15;

    private static final int MAX_NUMBER_LENGTH = 1000;
    private static final List<Type.Simple> TIMES = List.of(Type.Simple.TIMESTAMP, Type.Simple.DATE, Type.Simple.TIME);

    private static final List<Type.Simple> OTHERS = List.of(Type.Simple.BOOLEAN, Type.Simple.BYTES, Type.Simple.UUID);

    /** A bit for each {@link Type.Simple} seen. */
    private int seen;

    private boolean nulls;
    private boolean decimals;
    private int wholeDigits;
    private int scale;
    private boolean fromCells;
    private @Nullable InferredType element;
    private @Nullable Map<String, InferredType> fields;

    public void add(Type.Simple type) {
        seen |= bit(type);
    }

    /** Matters only for the elements of a list. */
    public void addNull() {
        nulls = true;
    }

    /** Text that has no type of its own, such as a CSV cell. Cells of different kinds make a string. */
    public void addCell(String cell, TimeFormats formats) {
        if (cell.isEmpty() || has(Type.Simple.STRING)) return;
        fromCells = true;
        if (isPlainNumber(cell)) addNumber(cell.getBytes(ISO_8859_1), 0, cell.length());
        else if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) add(Type.Simple.BOOLEAN);
        else addString(cell, formats);
    }

    /** A string, which is a date or a time if it is in one of the formats. */
    public void addString(String text, TimeFormats formats) {
        for (int i = 0; i < TIMES.size() && !has(Type.Simple.STRING); i++) {
            TimeFormat format = formats.of(TIMES.get(i));
            if (format != null && format.read(text, TIMES.get(i)) != null) {
                add(TIMES.get(i));
                return;
            }
        }
        add(Type.Simple.STRING);
    }

    /** A well-formed number in JSON's notation. */
    public void addNumber(byte[] text, int from, int to) {
        int start = text[from] == '-' ? from + 1 : from;
        int point = start;
        while (point < to && isDigit(text[point])) point++;
        int end = point < to && text[point] == '.' ? point + 1 : point;
        while (end < to && isDigit(text[end])) end++;
        int whole = point - start;
        int fraction = Math.max(0, end - point - 1);
        if (end < to || whole + fraction > (fraction == 0 ? SAFE_LONG_DIGITS : SAFE_DOUBLE_DIGITS)) {
            addUnusualNumber(new String(text, from, to - from, ISO_8859_1), point == to, end < to);
            return;
        }
        makeRoom(whole, fraction);
        if (fraction > 1 && text[to - 1] == '0') decimals = true;
        else if (fraction > 0) add(Type.Simple.DOUBLE);
        else if (whole <= SAFE_INT_DIGITS) add(Type.Simple.INT);
        else if (whole > SAFE_INT_DIGITS + 1) add(Type.Simple.LONG);
        else if (!has(Type.Simple.LONG)) addUnusualNumber(new String(text, from, to - from, ISO_8859_1), true, false);
    }

    /** Any value that a record can hold. A map counts as a record. */
    public void addValue(@Nullable Object value) {
        switch (value) {
            case null -> addNull();
            case Map<?, ?> map -> {
                addRecord();
                map.forEach((name, member) -> field(String.valueOf(name)).addValue(member));
            }
            case List<?> list -> list.forEach(addList()::addValue);
            case BigDecimal number -> {
                decimals = true;
                makeRoom(number.precision() - number.scale(), number.scale());
            }
            case Number number -> {
                if (Double.isFinite(number.doubleValue())) {
                    var exact = new BigDecimal(number.toString());
                    makeRoom(exact.precision() - exact.scale(), exact.scale());
                }
                add((Type.Simple) Values.typeOf(number));
            }
            default -> add((Type.Simple) Values.typeOf(value));
        }
    }

    /** Notes a list, and gives what its elements are to be shown to. */
    public InferredType addList() {
        if (element == null) element = new InferredType();
        return element;
    }

    /** Notes a record, which may have no fields. */
    public void addRecord() {
        fields();
    }

    /** Notes a record's field, and gives what its values are to be shown to. */
    public InferredType field(String name) {
        return fields().computeIfAbsent(name, absent -> new InferredType());
    }

    /** The fields seen, in order of first appearance. */
    public Schema schema() {
        var all = new ArrayList<Field>();
        fields().forEach((name, values) -> all.add(Field.optional(name, values.type())));
        return new Schema(all, Schema.Origin.INFERRED);
    }

    /** A string if there were no values. */
    public Type type() {
        var options = new ArrayList<Type>();
        if (decimals) {
            options.add(Types.decimal(wholeDigits, scale));
        } else {
            first(List.of(Type.Simple.BIGINT, Type.Simple.LONG, Type.Simple.INT))
                    .ifPresent(options::add);
            if (has(Type.Simple.DOUBLE)) options.add(Type.Simple.DOUBLE);
            else if (has(Type.Simple.FLOAT)) options.add(Type.Simple.FLOAT);
        }
        int numbers = options.size();
        for (Type.Simple other : OTHERS) if (has(other)) options.add(other);
        // Strings that are not all of one kind stay strings.
        long times = TIMES.stream().filter(this::has).count();
        if (has(Type.Simple.STRING) || times > 1) options.add(Type.Simple.STRING);
        else first(TIMES).ifPresent(options::add);
        if (element != null) options.add(new Type.ListOf(element.type(), element.nulls));
        if (fields != null) options.add(schema());
        if (options.size() == 1) return options.getFirst();
        if (options.isEmpty() || (fromCells && options.size() > numbers)) return Type.Simple.STRING;
        return new Type.OneOf(List.copyOf(options));
    }

    private void addUnusualNumber(String text, boolean whole, boolean hasExponent) {
        var number = (BigDecimal) requireNonNull(Values.convert(text, Types.decimal(1, 0)));
        makeRoom(number.precision() - number.scale(), number.scale());
        if (whole) {
            int bits = number.toBigInteger().bitLength();
            add(bits < Integer.SIZE ? Type.Simple.INT : bits < Long.SIZE ? Type.Simple.LONG : Type.Simple.BIGINT);
            return;
        }
        double rounded = number.doubleValue();
        boolean kept = hasExponent
                ? Double.isFinite(rounded) && BigDecimal.valueOf(rounded).compareTo(number) == 0
                : Values.text(rounded).equals(text);
        if (kept) add(Type.Simple.DOUBLE);
        else decimals = true;
    }

    private void makeRoom(int whole, int fraction) {
        wholeDigits = Math.max(wholeDigits, whole);
        scale = Math.max(scale, fraction);
    }

    private Map<String, InferredType> fields() {
        if (fields == null) fields = new LinkedHashMap<>();
        return fields;
    }

    private Optional<Type.Simple> first(List<Type.Simple> candidates) {
        return candidates.stream().filter(this::has).findFirst();
    }

    private boolean has(Type.Simple type) {
        return (seen & bit(type)) != 0;
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave this object.
    private static int bit(Type.Simple type) {
        return 1 << type.ordinal();
    }

    /** Whether a number would print as this text again, which is not so for 00123, +5, .5, 1e3 or -0. */
    private static boolean isPlainNumber(String text) {
        int start = text.charAt(0) == '-' ? 1 : 0;
        int point = text.indexOf('.');
        int whole = (point < 0 ? text.length() : point) - start;
        if (whole == 0 || point == text.length() - 1 || text.length() > MAX_NUMBER_LENGTH) return false;
        if (whole > 1 && text.charAt(start) == '0') return false;
        for (int i = start; i < text.length(); i++) {
            if (i != point && !isDigit(text.charAt(i))) return false;
        }
        return !text.equals("-0");
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
