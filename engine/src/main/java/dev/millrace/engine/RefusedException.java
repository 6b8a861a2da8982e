package dev.millrace.engine;

/** The engine will not do what was asked, and nothing has changed. The message says why, and what to do. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RefusedException(String message) {
        super(message);
    }
}
