package dev.millrace.processors.content;

import dev.millrace.api.FlowFile;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the members of one bin in one of MergeContent's formats. Closing it ends the content. */
interface Packer extends Closeable {
    /** Adds a member; or, having written nothing of it, says why it cannot. */
    @Nullable
    String add(FlowFile member) throws IOException;

    /** Known once all members have been added. */
    String mimeType();

    @Override
    default void close() throws IOException {}
}
