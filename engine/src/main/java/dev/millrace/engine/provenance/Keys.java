package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A Bloom filter of the attribute values and the components that a block names. All bits of a key are in one word, so
 * that a search reads eight bytes of each block's filter. Index files depend on these hashes.
 */
final class Keys {
    /** With 16 bits a key, about one block in 200 is read in vain. */
    private static final int KEYS_PER_WORD = 4;

    private static final int BITS_PER_KEY = 5;

    private final long[] recent = new long[1024];
    private long[] keys = new long[256];
    private int count;

    static long ofAttribute(Changes.Name name, Object value) {
        long hash = switch (value) {
            case Bytes text -> hash(text);
            case FlowFileId id -> id.epoch() + id.serial();
            default -> (Long) value;
        };
        return spread(spread(name.hash()) + hash);
    }

    static long ofComponent(String id) {
        return spread(id.hashCode());
    }

    /** FNV-1a. */
    static long hash(Bytes text) {
        long hash = 0xCBF29CE484222325L;
        byte[] array = text.array();
        for (int i = text.offset(), end = i + text.length(); i < end; i++) hash = (hash ^ array[i]) * 0x100000001B3L;
        return hash;
    }

    static boolean same(Bytes one, Bytes other) {
        int from = one.offset();
        int otherFrom = other.offset();
        return Arrays.equals(
                one.array(), from, from + one.length(), other.array(), otherFrom, otherFrom + other.length());
    }

    /** Which of a filter's words has the key's bits. */
    static int wordOf(long key, int words) {
        return (int) ((key >>> 32) % words);
    }

    static long bitsOf(long key) {
        long bits = 0;
        for (int i = 0; i < BITS_PER_KEY; i++) bits |= 1L << (key >>> (6 * i));
        return bits;
    }

    void add(long key) {
        // Repeats would only make the filter larger.
        int slot = wordOf(key, recent.length);
        if (recent[slot] == key && key != 0) return;
        recent[slot] = key;
        if (count == keys.length) keys = Arrays.copyOf(keys, 2 * count);
        keys[count++] = key;
    }

    Bytes filter() {
        var words = new long[count / KEYS_PER_WORD + 1];
        for (int i = 0; i < count; i++) words[wordOf(keys[i], words.length)] |= bitsOf(keys[i]);
        var bytes = ByteBuffer.allocate(words.length * Long.BYTES);
        bytes.asLongBuffer().put(words);
        return Bytes.of(bytes.array());
    }

    private static long spread(long value) {
        long spread = (value ^ (value >>> 33)) * 0xFF51AFD7ED558CCDL;
        spread = (spread ^ (spread >>> 33)) * 0xC4CEB9FE1A85EC53L;
        return spread ^ (spread >>> 33);
    }
}
