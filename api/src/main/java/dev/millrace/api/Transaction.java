package dev.millrace.api;

import java.io.IOException;
import java.util.List;

/**
 * The series of transactions of one stateless group. Each begins with the first write after the last one ended. Writes,
 * commits and aborts never overlap, but they do overlap with the source's polls.
 */
public interface Transaction extends AutoCloseable {
    /**
     * Commits all that was written, if anything, with the source's position after these polls. If it throws, the engine
     * aborts and rewinds; where the outcome is unknown, the source must then ask its server where it stands.
     */
    void commit(List<?> polls) throws IOException;

    /** Discards what was written. Does not throw: what cannot be aborted is replaced. */
    void abort();

    @Override
    void close();
}
