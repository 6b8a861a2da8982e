package dev.millrace.api;

import org.jspecify.annotations.Nullable;

/**
 * Data that no retry will mend. The message says where in the data, what was found and what to do; the step that
 * catches it passes that to {@link Output#fail}.
 */
public class BadDataException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadDataException(String message) {
        super(message);
    }

    public BadDataException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
