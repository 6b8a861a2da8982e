package dev.millrace.processors.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.setting.DataSize;
import dev.millrace.records.Utf8;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** A Character Set setting. Steps work on UTF-8, and convert any other text on the way in and out. */
public record Encoding(Charset charset) {
    /** @throws BadDataException if it has to be converted and has bytes that are not in the character set */
    public Content toUtf8(Content text, Contents contents) throws IOException {
        try {
            return convert(text, charset, UTF_8, contents);
        } catch (CharacterCodingException e) {
            throw notText("The content");
        }
    }

    /** @throws BadDataException if the character set lacks one of the characters */
    public Content fromUtf8(Content text, Contents contents) throws IOException {
        try {
            return convert(text, UTF_8, charset, contents);
        } catch (CharacterCodingException e) {
            throw new BadDataException(
                    "The result has a character that " + charset + " lacks. Choose another Character Set.", e);
        }
    }

    /** The error for bytes that are not in the character set, at a place such as "Line 3". */
    public BadDataException notText(String place) {
        return new BadDataException(
                place + " is not " + charset + " text. Set the Character Set to the one that it was saved in.");
    }

    /** The text of the first bytes, to be searched: without a byte order mark, and with U+FFFD for each bad byte. */
    public String head(Content content, DataSize most) throws IOException {
        Bytes bytes = content.slice(0, Math.min(content.size(), most.bytes())).bytes();
        if (charset.equals(UTF_8)) return Utf8.withoutBom(bytes).text();
        return new String(bytes.array(), bytes.offset(), bytes.length(), charset);
    }

    private static Content convert(Content text, Charset from, Charset to, Contents contents) throws IOException {
        if (from.equals(to)) return text;
        ContentWriter converted = contents.newContent(text.size());
        try (var reader = new InputStreamReader(text.open(), from.newDecoder());
                var writer = new OutputStreamWriter(converted, to.newEncoder())) {
            reader.transferTo(writer);
        }
        return converted.finish();
    }
}
