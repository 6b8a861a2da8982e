package dev.millrace.server.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Bytes as text and as hex. */
final class PlainText {
    private static final int EXCERPT_BYTES = 1000;
    private static final int LINE = 16;

    /** @param length how many bytes it was made from */
    record Part(String text, int length) {}

    private PlainText() {}

    /** The start of some content; null if that is not text. */
    static @Nullable String excerpt(Specimen specimen) throws IOException {
        String text = decode(specimen.part(0, EXCERPT_BYTES), specimen.size() <= EXCERPT_BYTES)
                .text();
        return text.indexOf(0) >= 0 || text.indexOf(0xFFFD) >= 0 ? null : text;
    }

    /** As UTF-8. Unless these are the last bytes, a character that they cut in two is left for the next part. */
    static Part decode(Bytes bytes, boolean last) {
        var in = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
        var out = CharBuffer.allocate(bytes.length());
        UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(in, out, last);
        return new Part(out.flip().toString(), bytes.length() - in.remaining());
    }

    /** @param offset of the bytes in their content */
    static Part hex(Bytes bytes, long offset) {
        byte[] all = bytes.toArray();
        var text = new StringBuilder();
        for (int from = 0; from < all.length; from += LINE) {
            int to = Math.min(from + LINE, all.length);
            text.append("%08x  %-47s  "
                    .formatted(offset + from, HexFormat.ofDelimiter(" ").formatHex(all, from, to)));
            for (int i = from; i < to; i++) text.append(all[i] >= ' ' && all[i] <= '~' ? (char) all[i] : '.');
            text.append('\n');
        }
        return new Part(text.toString(), all.length);
    }
}
