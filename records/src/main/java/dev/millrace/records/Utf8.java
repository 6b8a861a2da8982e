package dev.millrace.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes UTF-8 without papering over bytes that are not. */
public final class Utf8 {
    private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);

    private Utf8() {}

    /** The text without the byte order mark that some editors put first. */
    public static Bytes withoutBom(Bytes text) {
        int from = text.offset();
        boolean marked = text.length() >= BOM.length
                && text.array()[from] == BOM[0]
                && Arrays.equals(text.array(), from, from + BOM.length, BOM, 0, BOM.length);
        return marked ? text.slice(BOM.length, text.length() - BOM.length) : text;
    }

    /** Null if the bytes are not valid UTF-8. */
    public static @Nullable String decode(byte[] bytes, int offset, int length) {
        // The constructor is much the faster, and marks each bad byte with U+FFFD.
        String text = new String(bytes, offset, length, UTF_8);
        if (text.indexOf('\uFFFD') < 0) return text;
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, offset, length))
                    .toString();
        } catch (CharacterCodingException malformed) {
            return null;
        }
    }
}
