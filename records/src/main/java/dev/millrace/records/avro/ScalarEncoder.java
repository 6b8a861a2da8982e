package dev.millrace.records.avro;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import dev.millrace.records.PackedRecord;
import dev.millrace.records.avro.AvroType.Scalar;
import java.util.UUID;

/** @param exact whether a time may not be cut to the type's unit, since nobody asked for that unit */
record ScalarEncoder(Scalar type, boolean exact) implements ValueEncoder {
    @Override
    public void write(Object value, AvroOutput out) {
        switch (type) {
            case NULL -> throw new MismatchException("has a value, but its type in the schema is null.");
            case BOOLEAN -> out.writeBoolean((Boolean) (value instanceof Boolean ? value : convert(value)));
            case INT -> out.writeLong((Integer) (value instanceof Integer ? value : convert(value)));
            case LONG -> out.writeLong((Long) (value instanceof Long ? value : convert(value)));
            case FLOAT -> out.writeFloat((Float) convert(value));
            case DOUBLE -> out.writeDouble((Double) (value instanceof Double ? value : convert(value)));
            case BYTES -> out.writeBytes((byte[]) convert(value));
            case STRING, UUID ->
                out.writeString(
                        value instanceof String text && type == Scalar.STRING
                                ? text
                                : convert(value).toString());
            default -> writeTime(convert(value), out);
        }
    }

    @Override
    public boolean writeNull(AvroOutput out) {
        return type == Scalar.NULL;
    }

    @Override
    public boolean writePacked(PackedRecord record, int index, AvroOutput out) {
        long bits = record.bits(index, type.type);
        if (bits == PackedRecord.UNPACKED) return false;
        switch (type) {
            case INT, LONG -> out.writeLong(bits);
            case DOUBLE -> out.writeDouble(Double.longBitsToDouble(bits));
            case BOOLEAN -> out.writeBoolean(bits != 0);
            case STRING -> out.writeBytes(record.text(), PackedRecord.offset(bits), PackedRecord.length(bits));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void writeTime(Object time, AvroOutput out) {
        if (exact && !LogicalValues.isExact(type, time)) throw new UnitTooCoarse(time, type);
        out.writeLong(LogicalValues.count(type, time));
    }

    private Object convert(Object value) {
        Object converted = Values.convert(value, type.type);
        if (converted == null)
            throw new MismatchException("is empty, but the schema requires " + Types.describe(type.type) + ".");
        return converted;
    }

    /** A time with more digits than a derived schema counts. A sink that owns its schema can change to a finer one. */
    static final class UnitTooCoarse extends BadDataException {
        private static final long serialVersionUID = 1;

        UnitTooCoarse(Object time, Scalar type) {
            super(Values.text(time) + " has more digits than Avro's " + type.logicalType + " holds. Give the writer a"
                    + " schema that says how to keep it: a finer logical type, a string, or this one to cut them off.");
        }
    }
}
