package dev.millrace.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.record.MismatchException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** Avro's binary encoding into an array that grows, and from which a record that was refused halfway can be cut. */
final class AvroOutput {
    private static final int LONGEST_NUMBER = 10;

    private byte[] bytes = new byte[256];
    private int size;

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** An int is encoded in the same way. */
    void writeLong(long value) {
        makeRoom(LONGEST_NUMBER);
        size += BinaryData.encodeLong(value, bytes, size);
    }

    void writeBoolean(boolean value) {
        makeRoom(1);
        size += BinaryData.encodeBoolean(value, bytes, size);
    }

    void writeFloat(float value) {
        makeRoom(Float.BYTES);
        size += BinaryData.encodeFloat(value, bytes, size);
    }

    void writeDouble(double value) {
        makeRoom(Double.BYTES);
        size += BinaryData.encodeDouble(value, bytes, size);
    }

    void writeString(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (Character.isSurrogate(value.charAt(i))) {
                requireWholeCharacters(value);
                break;
            }
        }
        writeBytes(value.getBytes(UTF_8));
    }

    void writeBytes(byte[] value) {
        writeBytes(value, 0, value.length);
    }

    void writeBytes(byte[] source, int offset, int length) {
        writeLong(length);
        append(source, offset, length);
    }

    void writeFixed(byte[] value) {
        append(value, 0, value.length);
    }

    void writeTo(OutputStream target) throws IOException {
        target.write(bytes, 0, size);
    }

    /** {@code getBytes} would write a question mark for half of a surrogate pair. */
    private static void requireWholeCharacters(String value) {
        if (!UTF_8.newEncoder().canEncode(value)) {
            throw new MismatchException("holds half of a surrogate pair, which UTF-8 cannot write. Correct the value.");
        }
    }

    private void append(byte[] source, int offset, int length) {
        makeRoom(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    private void makeRoom(int count) {
        if (count > bytes.length - size) bytes = Arrays.copyOf(bytes, Math.max(size * 2, Math.addExact(size, count)));
    }
}
