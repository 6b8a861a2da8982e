package dev.millrace.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Decodes UTF-8 without papering over bytes that are not. */
public final class Utf8 {
    private Utf8() {}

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
