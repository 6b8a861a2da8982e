package dev.millrace.flow.edit;

/** An edit that makes no sense in this flow. The message is for its author. */
public final class EditException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public EditException(String message) {
        super(message, null, false, false);
    }
}
