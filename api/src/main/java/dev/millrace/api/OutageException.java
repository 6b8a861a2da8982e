package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * Something outside is away or full, and the data is not at fault. Never route it to failure: let it pass, and the
 * engine keeps the data in order and tries again after the step's Yield Duration.
 */
public class OutageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public OutageException(String message) {
        super(message);
    }

    public OutageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
