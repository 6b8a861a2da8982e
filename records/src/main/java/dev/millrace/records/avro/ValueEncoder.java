package dev.millrace.records.avro;

/** Writes values as one Avro type, converting those of another. Any thread may use it. */
interface ValueEncoder {
    /** Throws {@link MismatchException} for a value that is not of the type, perhaps after writing a part of it. */
    void write(Object value, AvroOutput out);

    /** Writes a null, if the type allows one. */
    default boolean writeNull(AvroOutput out) {
        return false;
    }
}
