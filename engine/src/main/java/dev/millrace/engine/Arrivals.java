package dev.millrace.engine;

import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import java.io.IOException;

/** FlowFiles on their way into queues from outside the flow. They are queued together, or not at all. */
public interface Arrivals extends Contents {
    /** A queue that the flow lacks is kept as an orphan. */
    void add(String connectionId, FlowFile file) throws IOException;

    /** Brings some. */
    interface Bringer {
        void bring(Arrivals arrivals) throws IOException;
    }
}
