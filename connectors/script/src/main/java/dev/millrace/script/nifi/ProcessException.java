package dev.millrace.script.nifi;

/** What scripts throw and catch, and what a session throws when it is misused. */
public class ProcessException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ProcessException(String message) {
        super(message);
    }

    public ProcessException(Throwable cause) {
        super(cause);
    }

    public ProcessException(String message, Throwable cause) {
        super(message, cause);
    }
}
