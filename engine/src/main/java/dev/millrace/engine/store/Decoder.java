package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what an {@link Encoder} wrote. Its input has passed a checksum. */
public final class Decoder {
    private final byte[] bytes;
    private final int end;
    private int position;

    public Decoder(Bytes source) {
        bytes = source.array();
        position = source.offset();
        end = source.offset() + source.length();
    }

    public boolean hasMore() {
        return position < end;
    }

    public int tag() {
        return bytes[position++] & 0xFF;
    }

    public long count() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) return value;
        }
    }

    public int size() {
        return Math.toIntExact(count());
    }

    public long difference() {
        long value = count();
        return (value >>> 1) ^ -(value & 1);
    }

    public String text() {
        return bytes().text();
    }

    public @Nullable String optionalText() {
        return tag() == 0 ? null : text();
    }

    public List<String> texts() {
        var values = new String[size()];
        for (int i = 0; i < values.length; i++) values[i] = text();
        return List.of(values);
    }

    /** A view of the input, not a copy. */
    public Bytes bytes() {
        int length = size();
        position += length;
        return new Bytes(bytes, position - length, length);
    }
}
