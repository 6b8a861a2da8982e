package dev.millrace.records;

import dev.millrace.api.Bytes;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of bytes, with no locks and no copy at the end. For one thread. */
public final class ByteSink extends OutputStream {
    private byte[] array;
    private int size;

    public ByteSink(int capacity) {
        array = new byte[capacity];
    }

    @Override
    public void write(int b) {
        if (size == array.length) grow(1);
        array[size++] = (byte) b;
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (length > array.length - size) grow(length);
        System.arraycopy(bytes, offset, array, size, length);
        size += length;
    }

    public int size() {
        return size;
    }

    /** Forgets all but the first bytes. */
    public void truncate(int length) {
        size = length;
    }

    /** The array that holds the bytes now. A later write may move them to another. */
    public byte[] array() {
        return array;
    }

    /** What was written, without a copy. */
    public Bytes bytes() {
        return new Bytes(array, 0, size);
    }

    /** A copy of what was written. */
    public byte[] toArray() {
        return Arrays.copyOf(array, size);
    }

    private void grow(int more) {
        array = Arrays.copyOf(array, Math.max(Math.addExact(size, more), size + size / 2 + 16));
    }
}
