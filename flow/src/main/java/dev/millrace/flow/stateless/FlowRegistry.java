package dev.millrace.flow.stateless;

import dev.millrace.flow.model.Flow;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives versioned flows to the ExecuteStateless steps that name a bucket and a flow. */
public interface FlowRegistry {
    /**
     * @param version null for the latest
     * @throws IOException with a message for the user, if the flow cannot be had
     */
    Flow load(String bucket, String flow, @Nullable Integer version) throws IOException;
}
