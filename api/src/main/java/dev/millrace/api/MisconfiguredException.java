package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * An outage that only a change of settings can end. The engine keeps the data and stops the step, or its stateless group,
 * instead of trying again.
 */
public final class MisconfiguredException extends OutageException {
    private static final long serialVersionUID = 1;

    public MisconfiguredException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
