package dev.millrace.processors.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.LateValue;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Splits one FlowFile for {@link SplitText}. */
final class TextSplitter {
    private static final int LARGEST_HEADER_KEPT = 1 << 20;
    private static final AttributeNames OF_ORIGINAL = AttributeNames.of(SplitText.IDENTIFIER, SplitText.COUNT);
    private static final AttributeNames SHARED =
            AttributeNames.of(SplitText.IDENTIFIER, SplitText.COUNT, SplitText.ORIGINAL_FILENAME);
    private static final AttributeNames OWN = AttributeNames.of(SplitText.LINE_COUNT, SplitText.SIZE, SplitText.INDEX);

    private final SplitText.Settings settings;
    private final long maxSize;
    private final FlowFile file;
    private final Content content;
    private final Lines lines;
    private final Output out;
    private final FlowFileId identifier = FlowFileId.next();
    private final LateValue count = new LateValue();
    private final FlowFile parent;

    private @Nullable Content header;
    private long headerEnd;
    private long headerTextEnd;
    /** Whether the current line has been read but belongs to the next split. */
    private boolean carried;

    private long sent;

    TextSplitter(SplitText.Settings settings, FlowFile file, Lines lines, Output out) {
        this.settings = settings;
        this.maxSize =
                settings.maxSize() == null ? Long.MAX_VALUE : settings.maxSize().bytes();
        this.file = file;
        this.content = file.content();
        this.lines = lines;
        this.out = out;
        this.parent = file.with(SHARED, identifier, count, file.attribute(FlowFile.FILENAME));
    }

    void run() throws IOException {
        try {
            readHeader();
        } catch (BadDataException e) {
            out.fail(file, requireNonNull(e.getMessage()));
            return;
        }
        while (carried || lines.next()) split();
        if (sent == 0 && headerEnd > 0) send(content.slice(0, headerTextEnd), 0);
        count.set(sent);
        out.send(Route.ORIGINAL, file.with(OF_ORIGINAL, identifier, sent));
    }

    private void readHeader() throws IOException {
        int wanted = settings.headerLines();
        String marker = settings.headerMarker();
        if (wanted > 0) {
            int found = 0;
            for (; found < wanted && lines.next(); found++) extendHeader();
            if (found > 0 && found < wanted) {
                throw new BadDataException(
                        "The text ends after line %d, within its header of %d lines. Check the Header Line Count."
                                .formatted(found, wanted));
            }
        } else if (marker != null) {
            while (!carried && lines.next()) {
                if (startsWith(marker) || (headerEnd == 0 && startsWith("\uFEFF" + marker))) extendHeader();
                else carried = true;
            }
        }
    }

    private boolean startsWith(String prefix) throws IOException {
        byte[] bytes = prefix.getBytes(UTF_8);
        return bytes.length <= lines.end() - lines.start()
                && Arrays.equals(
                        bytes,
                        content.slice(lines.start(), bytes.length).bytes().toArray());
    }

    private void extendHeader() {
        headerEnd = lines.end();
        headerTextEnd = lines.textEnd();
        if (headerEnd > maxSize) {
            throw new BadDataException("The header alone is larger than the Maximum Fragment Size of "
                    + new DataSize(maxSize) + ". Raise it.");
        }
    }

    /** Makes a split that starts with the current line. Its count and its trimming follow NiFi's, oddities included. */
    private void split() throws IOException {
        long start = lines.start();
        // NiFi puts two lines in the first split after a marked header.
        if (settings.lineCount() == 1) carried = false;
        boolean oversized = !carried && !fits(start);
        long end = start;
        long textEnd = start;
        long taken = 0;
        long empty = 0;
        long trailingEmptyBytes = 0;
        long lastBreak = 0;
        do {
            if (!carried) lastBreak = lines.breakLength();
            if (taken > 0 && !fits(start)) {
                carried = true;
                break;
            }
            if (!lines.isEmpty()) {
                textEnd = lines.textEnd();
                trailingEmptyBytes = 0;
            } else if (!carried && !oversized) {
                empty++;
                trailingEmptyBytes += lines.breakLength();
            }
            carried = false;
            end = lines.end();
        } while (++taken != settings.lineCount() && !oversized && lines.next());

        if (settings.removeTrailingNewlines()) {
            end -= trailingEmptyBytes;
            // The last line that was read may have a longer break than this one, which must not cost any text.
            if (end - start >= lastBreak) end = Math.max(textEnd, end - lastBreak);
        }
        sendWithHeader(start, end, taken - empty);
    }

    private boolean fits(long splitStart) {
        return lines.end() - splitStart + headerEnd <= maxSize;
    }

    private void sendWithHeader(long start, long end, long lineCount) throws IOException {
        if (headerEnd == 0) {
            if (end > start) send(content.slice(start, end - start), lineCount);
        } else if (end == start) {
            send(content.slice(0, headerTextEnd), lineCount);
        } else {
            ContentWriter joined = out.newContent(headerEnd + end - start);
            header().writeTo(joined);
            content.slice(start, end - start).writeTo(joined);
            send(joined.finish(), lineCount);
        }
    }

    private Content header() throws IOException {
        if (header == null) {
            header = content.slice(0, headerEnd);
            if (!header.inMemory() && headerEnd <= LARGEST_HEADER_KEPT) header = header.bytes();
        }
        return header;
    }

    private void send(Content split, long lineCount) {
        out.send(SplitText.SPLITS, parent.child(split).with(OWN, lineCount, split.size(), ++sent));
    }
}
