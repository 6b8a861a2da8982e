package dev.millrace.processors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.setting.DataSize;
import dev.millrace.processors.content.Encoding;
import dev.millrace.processors.content.Lines;
import dev.millrace.records.Utf8;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Takes an {@link Edit} through content, whole or line by line. */
final class Editor {
    private final Encoding encoding;
    private final DataSize bufferSize;
    private final boolean byLine;
    private final ReplaceText.Selection selection;

    Editor(ReplaceText.Settings settings) {
        encoding = new Encoding(settings.charset());
        bufferSize = settings.bufferSize();
        byLine = settings.mode() == ReplaceText.Mode.LINES;
        selection = settings.lines();
    }

    Content apply(Edit edit, Content content, Contents contents) throws IOException {
        if (!byLine && edit instanceof Edit.Framing framing && !framing.keepsText()) {
            return encoding.fromUtf8(Content.of(framing.before()), contents);
        }
        if (!byLine && edit instanceof Edit.Rewriting) checkSize("The content", content.size());
        Content text = encoding.toUtf8(content, contents);
        return encoding.fromUtf8(byLine ? editLines(edit, text, contents) : editWhole(edit, text, contents), contents);
    }

    private Content editWhole(Edit edit, Content text, Contents contents) throws IOException {
        return switch (edit) {
            case Edit.Framing framing -> {
                ContentWriter result =
                        contents.newContent(text.size() + framing.before().length + framing.after().length);
                framing.write(text, result);
                yield result.finish();
            }
            case Edit.Rewriting rewriting -> {
                String old = decode(text.bytes());
                if (old == null) throw encoding.notText("The content");
                String changed = rewriting.apply(old);
                yield changed.equals(old) ? text : Content.of(changed);
            }
        };
    }

    private Content editLines(Edit edit, Content text, Contents contents) throws IOException {
        long size = text.size();
        ContentWriter result = contents.newContent(size + size / 8);
        try (var lines = new Lines(text)) {
            for (long number = 1; lines.next(); number++) {
                long length = lines.end() - lines.start();
                if (length > bufferSize.bytes()) checkSize("Line " + number, length);
                Bytes line = lines.bytes();
                if (!selection.includes(number == 1, lines.end() == size)) line.writeTo(result);
                else editLine(edit, line, lines.breakLength(), number, result);
            }
        }
        return result.finish();
    }

    private void editLine(Edit edit, Bytes line, long breakLength, long number, OutputStream result)
            throws IOException {
        switch (edit) {
            case Edit.Framing framing -> {
                long textLength = line.size() - breakLength;
                framing.write(line.slice(0, textLength), result);
                line.slice(textLength, breakLength).writeTo(result);
            }
            case Edit.Rewriting rewriting -> {
                String old = decode(line);
                if (old == null) throw encoding.notText("Line " + number);
                result.write(rewriting.apply(old).getBytes(UTF_8));
            }
        }
    }

    private static @Nullable String decode(Bytes text) {
        return Utf8.decode(text.array(), text.offset(), text.length());
    }

    private void checkSize(String what, long size) {
        if (size <= bufferSize.bytes()) return;
        throw new BadDataException("%s, of %s, is larger than the Maximum Buffer Size of %s. Raise that%s."
                .formatted(what, new DataSize(size), bufferSize, byLine ? "" : ", or evaluate line by line"));
    }
}
