package dev.millrace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;

/** Content in memory: part of an array that nobody changes. */
public final class Bytes implements Content {
    public static final Bytes EMPTY = of(new byte[0]);

    private final byte[] array;
    private final int offset;
    private final int length;

    public Bytes(byte[] array, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, array.length);
        this.array = array;
        this.offset = offset;
        this.length = length;
    }

    public static Bytes of(byte[] array) {
        return new Bytes(array, 0, array.length);
    }

    public byte[] array() {
        return array;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    /** An array of just these bytes, which may be the shared one. */
    public byte[] toArray() {
        return length == array.length ? array : Arrays.copyOfRange(array, offset, offset + length);
    }

    public String text() {
        return new String(array, offset, length, UTF_8);
    }

    @Override
    public long size() {
        return length;
    }

    @Override
    public boolean inMemory() {
        return true;
    }

    @Override
    public InputStream open() {
        return new ByteArrayInputStream(array, offset, length);
    }

    @Override
    public Bytes bytes() {
        return this;
    }

    @Override
    public Bytes slice(long from, long count) {
        Objects.checkFromIndexSize(from, count, length);
        return new Bytes(array, offset + (int) from, (int) count);
    }

    @Override
    public void writeTo(OutputStream target) throws IOException {
        target.write(array, offset, length);
    }
}
