package dev.millrace.processors.content;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends the parts of one FlowFile: all of them, or none if bad data turns up. Up to a limit they are held until the end.
 * Beyond it the first cutting is only a trial, and a second one sends each part as it is made.
 */
public final class Splits implements Contents {
    private static final int MOST_HELD = 100_000;
    /** Records that are kept unprinted take more room than their text, so only the first parts may keep them. */
    private static final int MOST_UNPRINTED = 1024;

    private final Fragments fragments;
    private final Route route;
    private final Output out;
    private final @Nullable List<FlowFile> held;
    private long count;

    private Splits(FlowFile file, Route route, Output out, @Nullable List<FlowFile> held) {
        this.fragments = new Fragments(file, 0);
        this.route = route;
        this.out = out;
        this.held = held;
    }

    /** Sends the parts to the route, and the FlowFile to {@code original}. */
    static void send(FlowFile file, Route route, Output out, Splitter splitter) throws IOException {
        var held = new ArrayList<FlowFile>();
        var splits = new Splits(file, route, out, held);
        splitter.cut(file, splits);
        if (splits.isTrial()) {
            held.clear();
            splits = new Splits(file, route, out, null);
            try {
                splitter.cut(file, splits);
            } catch (BadDataException e) {
                // Some parts are sent already, so the call must be undone and not go to failure.
                throw new IOException("the content differs from when it was first read: " + e.getMessage(), e);
            }
        }
        for (FlowFile part : held) out.send(route, part);
        out.send(Route.ORIGINAL, splits.fragments.finish());
    }

    /** The next part, numbered. It must then be given to {@link #add}. */
    public FlowFile next(Content content) {
        return fragments.next(content);
    }

    public void add(FlowFile part) {
        if (held == null) out.send(route, part);
        else if (!isTrial()) held.add(part);
        count++;
    }

    /** Adds to a counter, when all parts have been added. A trial counts nothing. */
    public void count(String counter, long delta) {
        if (!isTrial()) out.count(counter, delta);
    }

    @Override
    public ContentWriter newContent(long expectedSize) {
        return isTrial() ? new Discarding() : out.newContent(expectedSize);
    }

    @Override
    public boolean reserve(long bytes) {
        return count < MOST_UNPRINTED && out.reserve(bytes);
    }

    private boolean isTrial() {
        return held != null && count >= MOST_HELD;
    }

    private static final class Discarding extends ContentWriter {
        private long size;

        @Override
        public void write(int b) {
            size++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            size += length;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public void readFrom(InputStream in) throws IOException {
            in.transferTo(this);
        }

        @Override
        public Content finish() {
            return Bytes.EMPTY;
        }
    }
}
