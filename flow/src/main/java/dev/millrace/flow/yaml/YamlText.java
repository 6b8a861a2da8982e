package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.UnreadableFlowException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** A YAML file's text, by offsets and lines. */
final class YamlText {
    private final String file;
    private final String text;
    /** The offset of each code point; empty if all take one char. */
    private final int[] offsets;

    YamlText(String file, String text) {
        this.file = file;
        this.text = text;
        int count = text.codePointCount(0, text.length());
        offsets = new int[count == text.length() ? 0 : count + 1];
        for (int i = 1; i < offsets.length; i++) offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
    }

    static YamlText decode(String file, byte[] content, Budget budget) {
        var whole = new Location(file, 0);
        budget.spendBytes(content.length, whole);
        var text = new StringWriter();
        try (var reader = new YamlUnicodeReader(new ByteArrayInputStream(content))) {
            reader.transferTo(text);
        } catch (CharacterCodingException e) {
            throw new UnreadableFlowException(whole, "the file is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new YamlText(file, text.toString());
    }

    static YamlText withLastLineEnded(String file, String text) {
        return new YamlText(file, text.endsWith("\n") ? text : text + lineBreakOf(text));
    }

    static String lineBreakOf(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    String file() {
        return file;
    }

    String text() {
        return text;
    }

    /** The parser counts code points. */
    int offset(int codePoints) {
        return offsets.length == 0
                ? Math.min(codePoints, text.length())
                : offsets[Math.min(codePoints, offsets.length - 1)];
    }

    int lineStart(int offset) {
        int at = offset;
        while (at > 0 && !isBreak(at - 1)) at--;
        return at;
    }

    /** Where its line break starts. */
    int lineEnd(int offset) {
        int at = offset;
        while (at < text.length() && !isBreak(at)) at++;
        return at;
    }

    int nextLine(int offset) {
        int end = lineEnd(offset);
        return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }

    String line(int offset) {
        return text.substring(lineStart(offset), lineEnd(offset));
    }

    /** Counts the lines, so it is for messages only. */
    Location locate(int offset) {
        return new Location(
                file, (int) text.substring(0, lineStart(offset)).lines().count() + 1);
    }

    private boolean isBreak(int offset) {
        return text.charAt(offset) == '\n' || text.charAt(offset) == '\r';
    }
}
