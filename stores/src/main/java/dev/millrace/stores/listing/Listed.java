package dev.millrace.stores.listing;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import java.io.IOException;

/** One entry of a listing: a file, an object or the like. What is slow to find out can wait until it is asked for. */
public interface Listed {
    /** Tells it from all others of the same listing, such as its path. */
    String key();

    /** When it last changed, in milliseconds since 1970. */
    long modified();

    /** What else shows a change, such as its size or ETag. */
    String version();

    /** The FlowFile with this entry's attributes. */
    FlowFile describe(FlowFile empty) throws IOException;

    /** This entry as a record. All of one listing have the same schema. */
    DataRecord toRecord() throws IOException;
}
