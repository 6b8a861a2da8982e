package dev.millrace.processors.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;

/** Finds a sequence of bytes in content of any size. Occurrences do not overlap. */
final class Occurrences {
    private static final int WINDOW = 128 << 10;

    // Bytes are held as Latin-1 strings, one character each, because the JVM searches those with vector instructions.
    private final String sequence;
    private final Content content;
    private String window = "";
    private long windowStart;
    private int searched;

    Occurrences(byte[] sequence, Content content) {
        this.sequence = new String(sequence, ISO_8859_1);
        this.content = content;
    }

    /** The offset of the next one, or -1. */
    long next() throws IOException {
        int found = window.indexOf(sequence, searched);
        while (found < 0 && slide()) found = window.indexOf(sequence);
        if (found < 0) return -1;
        searched = found + sequence.length();
        return windowStart + found;
    }

    /** The next window takes in the end of this one, where an occurrence may have begun. */
    private boolean slide() throws IOException {
        if (windowStart + window.length() == content.size()) return false;
        windowStart += Math.max(searched, window.length() - sequence.length() + 1);
        long size = Math.min((long) WINDOW + sequence.length(), content.size() - windowStart);
        Bytes bytes = content.slice(windowStart, size).bytes();
        window = new String(bytes.array(), bytes.offset(), bytes.length(), ISO_8859_1);
        searched = 0;
        return true;
    }
}
