package dev.millrace.api;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Makes new content, in memory while there is room and on disk beyond that. Closing does nothing, so it can be wrapped
 * freely; the engine clears away one that is never finished. A full disk throws {@link OutageException}.
 */
public abstract class ContentWriter extends OutputStream {
    /** The number of bytes written so far. */
    public abstract long size();

    /** Appends the rest of a stream, reading straight into the buffer where it can. What came before a failure stays. */
    public abstract void readFrom(InputStream in) throws IOException;

    public abstract Content finish();
}
