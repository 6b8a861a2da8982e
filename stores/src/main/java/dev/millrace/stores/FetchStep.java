package dev.millrace.stores;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The core of every Fetch step. A subclass only finds what a FlowFile names; this streams it into the flow, goes on where
 * a broken connection stopped, and never passes on less than the whole.
 */
public abstract class FetchStep extends StoreStep implements Processor {
    /** How often in a row a download may break, with no byte gained, before it counts as an outage. */
    private static final int BREAKS = 5;

    /** A call takes FlowFiles until their listed sizes come to this, so that a crash repeats little. */
    private static final long CALL_BYTES = 128L << 20;

    private static final Pattern SIZE = Pattern.compile("\\d{1,18}");

    private final String sizeAttribute;

    /** @param sizeAttribute where this store's listing puts the size */
    protected FetchStep(String sizeAttribute) {
        this.sizeAttribute = sizeAttribute;
    }

    /**
     * @throws StoreException if the store refuses
     * @throws OutageException if it is away
     */
    protected abstract Download find(FlowFile file) throws IOException;

    /** Waiting for a network is not work for the cores, so Concurrent Tasks says how many fetch at once. */
    @Override
    public final Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public final int takes(List<FlowFile> waiting) {
        long bytes = 0;
        int taken = 0;
        while (taken < waiting.size() && bytes < CALL_BYTES) bytes += listedSize(waiting.get(taken++));
        return taken;
    }

    private long listedSize(FlowFile file) {
        String size = file.attribute(sizeAttribute);
        return size != null && SIZE.matcher(size).matches() ? Long.parseLong(size) : 0;
    }

    @Override
    public final void process(List<FlowFile> batch, Output out) throws IOException {
        transferEach(batch, out, file -> fetch(file, out));
    }

    private void fetch(FlowFile file, Output out) throws IOException {
        FlowFile fetched;
        Download download = find(file);
        try (download) {
            ContentWriter content = out.newContent(download.size() < 0 ? listedSize(file) : download.size());
            fetched = download.describe(file.withContent(read(download, content)));
        }
        out.received(fetched, download.address());
        out.send(Route.SUCCESS, fetched);
        download.completion().ifPresent(action -> out.afterCommit(file, action));
    }

    private static Content read(Download download, ContentWriter content) throws IOException {
        for (int breaks = 0; ; ) {
            long before = content.size();
            try {
                readRest(download, content);
                return content.finish();
            } catch (StoreException e) {
                throw e;
            } catch (IOException e) {
                breaks = content.size() > before ? 0 : breaks + 1;
                // A failure after the last byte is the store's verdict on all of them, such as a wrong checksum.
                boolean isAtEnd = download.size() > 0 && content.size() >= download.size();
                if (isAtEnd || breaks == BREAKS)
                    throw new OutageException("Cannot read " + download.address() + ": " + e.getMessage() + ".", e);
            }
        }
    }

    private static void readRest(Download download, ContentWriter content) throws IOException {
        try (InputStream in = download.from(content.size())) {
            content.readFrom(in);
        }
        if (content.size() < download.size())
            throw new IOException("it ended after " + content.size() + " of " + download.size() + " bytes");
    }
}
