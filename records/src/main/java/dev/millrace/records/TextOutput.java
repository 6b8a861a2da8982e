package dev.millrace.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.SettingException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Collects the text of records and encodes it in large pieces. A character that the set lacks is refused. */
public final class TextOutput {
    private static final int FLUSH_SIZE = 16 << 10;

    private final StringBuilder text = new StringBuilder();
    private final OutputStream target;
    private final Charset charset;
    private @Nullable Writer encoder;

    public TextOutput(OutputStream target, Charset charset) {
        this.target = target;
        this.charset = charset;
    }

    /** For a writer's constructor. */
    public static void checkWritable(Charset charset) {
        if (!charset.canEncode()) {
            throw new SettingException("Character Set", charset + " can be read but not written. Choose another.");
        }
    }

    /** Where to append. */
    public StringBuilder text() {
        return text;
    }

    public void endRecord() throws IOException {
        if (text.length() >= FLUSH_SIZE) flush();
    }

    public void flush() throws IOException {
        if (charset.equals(UTF_8)) target.write(text.toString().getBytes(UTF_8));
        else encode();
        text.setLength(0);
    }

    private void encode() throws IOException {
        if (encoder == null) encoder = new OutputStreamWriter(target, charset.newEncoder());
        try {
            encoder.append(text).flush();
        } catch (CharacterCodingException e) {
            throw new BadDataException(
                    "a record has a character that " + charset + " lacks. Choose another \"Character Set\".", e);
        }
    }
}
