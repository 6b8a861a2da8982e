package dev.millrace.processors.tail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteOrder;
import java.nio.charset.Charset;

/** The unit of a log's text, as its byte order mark tells it. A line break is one unit, and not any byte that looks like it. */
enum CodeUnit {
    // The mark of UTF-32LE begins with that of UTF-16LE, so it comes first.
    UTF_32LE(4, ByteOrder.LITTLE_ENDIAN),
    UTF_32BE(4, ByteOrder.BIG_ENDIAN),
    UTF_16LE(2, ByteOrder.LITTLE_ENDIAN),
    UTF_16BE(2, ByteOrder.BIG_ENDIAN),
    UTF_8(1, ByteOrder.BIG_ENDIAN);

    static final int LONGEST_MARK = 4;
    private static final char MARK = '\uFEFF';

    final int width;
    private final boolean isBigEndian;
    private final Charset charset = Charset.forName(name().replace('_', '-'));

    CodeUnit(int width, ByteOrder order) {
        this.width = width;
        this.isBigEndian = order.equals(ByteOrder.BIG_ENDIAN);
    }

    /** Of the file that starts with these bytes. */
    static CodeUnit of(byte[] head) {
        for (CodeUnit unit : values()) {
            if (head.length >= unit.width && unit.at(head, 0) == MARK) return unit;
        }
        return UTF_8;
    }

    int at(byte[] bytes, int offset) {
        int value = 0;
        for (int i = 0; i < width; i++) {
            value = (value << Byte.SIZE) | (bytes[offset + (isBigEndian ? i : width - 1 - i)] & 0xFF);
        }
        return value;
    }

    /** The text, without the mark that a file's first line has. */
    String line(byte[] bytes, int from, int to) {
        String line = new String(bytes, from, to - from, charset);
        return line.indexOf(MARK) == 0 ? line.substring(1) : line;
    }

    long floor(long position) {
        return position - position % width;
    }

    long ceiling(long position) {
        return floor(position + width - 1);
    }
}
