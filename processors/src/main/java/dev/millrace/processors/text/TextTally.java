package dev.millrace.processors.text;

import dev.millrace.api.Content;
import dev.millrace.processors.content.Lines;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;

/** Counts the lines, words and characters of text, without holding even one line. */
final class TextTally {
    private static final int BUFFER = 16 << 10;

    private final boolean splitsOnSymbols;
    long lines;
    long filledLines;
    long words;
    long characters;

    private char previous = '\n';
    private boolean lineIsFilled;
    private boolean inWord;

    TextTally(boolean splitsOnSymbols) {
        this.splitsOnSymbols = splitsOnSymbols;
    }

    /** The quick way, for UTF-8 text of which nothing else is wanted. */
    void countLines(Content content) throws IOException {
        try (var each = new Lines(content)) {
            while (each.next()) lines++;
        }
    }

    void countAll(Content content, Charset charset) throws IOException {
        var buffer = new char[(int) Math.clamp(content.size(), 2, BUFFER)];
        try (var reader = new InputStreamReader(content.open(), charset)) {
            int count = reader.read(buffer);
            int from = count > 0 && buffer[0] == '\uFEFF' ? 1 : 0;
            for (; count >= 0; count = reader.read(buffer), from = 0) {
                for (int i = from; i < count; i++) take(buffer[i]);
            }
        }
    }

    private void take(char c) {
        boolean startsLine = previous == '\n' || (previous == '\r' && c != '\n');
        previous = c;
        if (startsLine) {
            lines++;
            lineIsFilled = false;
        }
        if (c != '\n' && c != '\r') characters++;
        if (!lineIsFilled && !Character.isWhitespace(c)) {
            lineIsFilled = true;
            filledLines++;
        }
        if (separates(c)) {
            inWord = false;
        } else if (!inWord && c > ' ' && lineIsFilled) {
            inWord = true;
            words++;
        }
    }

    private boolean separates(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r') || (splitsOnSymbols && (c == '-' || c == '.' || c == '_'));
    }
}
