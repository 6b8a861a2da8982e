package dev.millrace.stores;

import dev.millrace.api.FlowFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** One file or object that is being fetched. Closing it lets go of the connection. */
public interface Download extends Closeable {
    /** Where it is, for provenance and messages, with no secret. */
    String address();

    /** How many bytes will come, or -1 if that is not known. */
    long size();

    /**
     * Its bytes, but for those that were read before a connection broke. Asked again, it must be of the same version.
     *
     * @throws OutageException if the store is away, or cannot go on with the same version, so that it starts anew
     */
    InputStream from(long offset) throws IOException;

    /** The FlowFile, which has its new content, with the store's attributes. */
    default FlowFile describe(FlowFile fetched) throws IOException {
        return fetched;
    }

    /** What to do once the content is safe in the flow, such as deleting the file. */
    default Optional<Runnable> completion() {
        return Optional.empty();
    }

    @Override
    default void close() throws IOException {}
}
