package dev.millrace.http.server;

import org.eclipse.jetty.http.HttpStatus;

/** Ends a request with a status other than success. The caller is told the message. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    static final Refusal NO_SUCH_PATH = new Refusal(HttpStatus.NOT_FOUND_404, "Nothing listens on this path.");

    final int status;

    Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
