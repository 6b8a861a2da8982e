package dev.millrace.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Bytes that a scanner expects, such as a key, made ready to be compared eight at a time. */
final class Phrase {
    final byte[] bytes;
    final int length;

    /** The first and the last eight bytes, which overlap in most phrases. */
    private final long head;

    private final long tail;

    /** The bits of the head that count: all of them, unless the phrase is shorter. */
    private final long mask;

    Phrase(byte[] bytes) {
        this.bytes = bytes;
        length = bytes.length;
        byte[] padded = Arrays.copyOf(bytes, Math.max(length, Long.BYTES));
        head = ByteWords.word(padded, 0);
        tail = ByteWords.word(padded, padded.length - Long.BYTES);
        mask = length < Long.BYTES ? (1L << (Byte.SIZE * length)) - 1 : -1;
    }

    Phrase(String text) {
        this(text.getBytes(UTF_8));
    }

    Phrase followedBy(char last) {
        byte[] longer = Arrays.copyOf(bytes, length + 1);
        longer[length] = (byte) last;
        return new Phrase(longer);
    }

    /** Whether it stands at this index, and ends no later than {@code end}. */
    boolean isAt(byte[] text, int at, int end) {
        if (length > end - at) return false;
        if (text.length - at < Long.BYTES) return isSpeltAt(text, at);
        if ((ByteWords.word(text, at) & mask) != head) return false;
        if (length <= Long.BYTES) return true;
        return ByteWords.word(text, at + length - Long.BYTES) == tail
                && (length <= 2 * Long.BYTES || isSpeltAt(text, at));
    }

    private boolean isSpeltAt(byte[] text, int at) {
        return Arrays.equals(text, at, at + length, bytes, 0, length);
    }
}
