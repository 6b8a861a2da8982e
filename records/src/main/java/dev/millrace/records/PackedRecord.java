package dev.millrace.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import org.jspecify.annotations.Nullable;

/**
 * A record whose plain values take no object each. An int, a long, a double, a boolean or an ASCII string is a long of
 * bits, which a writer can take as they are.
 */
public final class PackedRecord implements DataRecord {
    /** In place of bits: the value is null, or an object. */
    public static final long UNPACKED = Long.MIN_VALUE;

    private final Schema schema;
    private final Type[] types;
    private final long[] bits;
    private final byte[] text;
    private final @Nullable Object @Nullable [] objects;

    /**
     * It keeps the arrays.
     *
     * @param types those of the schema's fields
     * @param text holds the strings, whose bits are their {@link #span}s
     * @param objects the values that are not packed; null if all of those are null
     */
    public PackedRecord(Schema schema, Type[] types, long[] bits, byte[] text, @Nullable Object @Nullable [] objects) {
        this.schema = schema;
        this.types = types;
        this.bits = bits;
        this.text = text;
        this.objects = objects;
    }

    public static long span(int offset, int length) {
        return (long) offset << Integer.SIZE | length;
    }

    public static int offset(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    public static int length(long span) {
        return (int) span;
    }

    /** The value of the bits of a number or a boolean. */
    public static Object unpack(Type type, long bits) {
        if (type == Type.Simple.INT) return (int) bits;
        if (type == Type.Simple.LONG) return bits;
        if (type == Type.Simple.DOUBLE) return Double.longBitsToDouble(bits);
        return bits != 0;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Object get(int index) {
        long packed = bits[index];
        if (packed == UNPACKED) return objects == null ? null : objects[index];
        return types[index] == Type.Simple.STRING
                ? new String(text, offset(packed), length(packed), ISO_8859_1)
                : unpack(types[index], packed);
    }

    /** The bits of a value if it is packed and of this type, else {@link #UNPACKED}. */
    public long bits(int index, Type.Simple type) {
        return types[index] == type ? bits[index] : UNPACKED;
    }

    public byte[] text() {
        return text;
    }
}
