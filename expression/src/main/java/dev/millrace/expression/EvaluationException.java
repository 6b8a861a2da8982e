package dev.millrace.expression;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SyntaxException;

/** A function could not work with the values that it was given. */
final class EvaluationException extends BadDataException {
    private static final long serialVersionUID = 1;

    private final transient Span span;
    private final String reason;

    EvaluationException(Span span, RuntimeException cause) {
        this(span, String.valueOf(cause.getMessage()), cause);
    }

    private EvaluationException(Span span, String reason, RuntimeException cause) {
        super(span.describe() + " failed: " + reason + (reason.endsWith(".") ? "" : "."), cause);
        this.span = span;
        this.reason = reason;
    }

    /** For a failure that was met while compiling, and so would be met by every FlowFile. */
    SyntaxException atLoad() {
        return span.error("this can never work: " + reason, "");
    }
}
