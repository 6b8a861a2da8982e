package dev.millrace.api;

/** Where a step gets room for new content, within the engine's memory budget. Valid for one call. */
public interface Contents {
    /** Starts new content. The expected size, 0 if unknown, only saves copying. */
    ContentWriter newContent(long expectedSize);

    /** Asks to hold this many more bytes on the heap during the call. If refused, stream to {@link #newContent}. */
    boolean reserve(long bytes);
}
