package dev.millrace.mail;

import dev.millrace.api.OutageException;
import java.util.Objects;

final class Outages {
    private Outages() {}

    /** Adds the innermost cause's message, which is where Jakarta Mail keeps what the server or the system said. */
    static OutageException of(String sentence, Throwable cause) {
        Throwable innermost = cause;
        while (innermost.getCause() != null) innermost = innermost.getCause();
        String said = Objects.requireNonNullElse(innermost.getMessage(), innermost.toString());
        return new OutageException(sentence + " (" + Headers.oneLine(said).strip() + ")", cause);
    }
}
