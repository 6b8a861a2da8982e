package dev.millrace.records.avro;

import dev.millrace.records.PackedRecord;

/** Writes values as one Avro type, converting those of another. Any thread may use it. */
interface ValueEncoder {
    /** Throws {@link MismatchException} for a value that is not of the type, perhaps after writing a part of it. */
    void write(Object value, AvroOutput out);

    /** Writes a field from its bits, if it is packed and of just this type. */
    default boolean writePacked(PackedRecord record, int index, AvroOutput out) {
        return false;
    }

    /** Writes a null, if the type allows one. */
    default boolean writeNull(AvroOutput out) {
        return false;
    }
}
