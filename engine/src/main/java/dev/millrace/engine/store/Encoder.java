package dev.millrace.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A growing array of bytes, written in the compact forms that {@link Decoder} reads. */
public final class Encoder {
    private byte[] bytes;
    private int size;

    public Encoder(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    public Encoder tag(int value) {
        ensure(1);
        bytes[size++] = (byte) value;
        return this;
    }

    /** A number that is usually small and not negative. */
    public Encoder count(long value) {
        ensure(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** A number that is usually near zero. */
    public Encoder difference(long value) {
        return count((value << 1) ^ (value >> 63));
    }

    public Encoder text(String value) {
        return bytes(Bytes.of(value.getBytes(UTF_8)));
    }

    public Encoder optionalText(@Nullable String value) {
        return value == null ? tag(0) : tag(1).text(value);
    }

    public Encoder texts(List<String> values) {
        count(values.size());
        values.forEach(this::text);
        return this;
    }

    public Encoder bytes(Bytes value) {
        count(value.length()).ensure(value.length());
        System.arraycopy(value.array(), value.offset(), bytes, size, value.length());
        size += value.length();
        return this;
    }

    /** What has been written, without a copy. */
    public Bytes written() {
        return new Bytes(bytes, 0, size);
    }

    private void ensure(int more) {
        if (bytes.length - size < more) bytes = Arrays.copyOf(bytes, Math.max(size + more, size * 2));
    }
}
