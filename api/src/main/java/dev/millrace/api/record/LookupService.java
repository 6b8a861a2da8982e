package dev.millrace.api.record;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Service;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A service that finds values, often records, by key. Any thread may use it. */
public interface LookupService extends Service {
    /** The names of the parts of a key, in the order that {@link #lookUp} takes them; usually just {@code key}. */
    List<String> keyNames();

    /** The service as a step sees it that has keys of these names. One that takes any names, as a URL does, adopts them. */
    default LookupService withKeyNames(List<String> names) {
        return this;
    }

    /**
     * Looks up many keys at once, so that those not in a cache can share one query.
     *
     * @param keys each is a value, or a list of values if there are several {@link #keyNames}
     * @return for each key its value, or null
     * @throws dev.millrace.api.OutageException if the store cannot be reached
     */
    @Nullable
    Object[] lookUp(List<Object> keys, FlowFile attributes);
}
